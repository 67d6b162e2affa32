package server

import (
	"fmt"
	"net/http"
)

// A refusal is an error for the client. Its message never quotes the request's text,
// except for the word and the morphemes that could not be inflected.
type refusal struct {
	status  int
	message string
}

func (r *refusal) Error() string { return r.message }

func refuse(status int, format string, args ...any) error {
	return &refusal{status, fmt.Sprintf(format, args...)}
}

func badRequest(format string, args ...any) error {
	return refuse(http.StatusBadRequest, format, args...)
}

// statusLeft marks, in logs and metrics, a client that left before its answer. The
// number is nginx's.
const statusLeft = 499

var (
	errBusy        = refuse(http.StatusServiceUnavailable, "the service is overloaded; try again shortly")
	errTooLarge    = refuse(http.StatusRequestEntityTooLarge, "the body is larger than %d bytes; split it", maxBody)
	errLargeAnswer = refuse(http.StatusRequestEntityTooLarge, "the answer would be larger than %d bytes; ask for less", maxAnswer)
	errNoRoute     = refuse(http.StatusNotFound, "there is no such route; /openapi.json lists them")
	errNoIndex     = refuse(http.StatusNotFound, "the service was started without --index")
	errNoSenses    = refuse(http.StatusNotFound, "the service was started without --senses")
)
