package server

import (
	"errors"
	"io"
	"net/http"
	"os"
	"slices"
	"strconv"
	"sync"
	"time"
)

// These values are shared by all answers, and never written to.
var jsonType, noSniffing = []string{"application/json"}, []string{"nosniff"}

const pooledBuffer = 8 << 10

var buffers = sync.Pool{New: func() any { return new([pooledBuffer]byte) }}

// An exchange is a request and the writer of its answer. It keeps count for the log.
type exchange struct {
	http.ResponseWriter
	request *http.Request
	timeout time.Duration

	status         int
	received, sent int
	whole          bool // the body was read to its end
	abandoned      bool // and now never will be
}

func (x *exchange) WriteHeader(status int) {
	x.status = status
	x.ResponseWriter.WriteHeader(status)
}

func (x *exchange) Write(b []byte) (int, error) {
	n, err := x.ResponseWriter.Write(b)
	x.sent += n
	if err != nil {
		x.status = statusLeft
	}
	return n, err
}

// A controller's errors are ignored throughout: they mean that the connection is gone.
func (x *exchange) controller() *http.ResponseController {
	return http.NewResponseController(x.ResponseWriter)
}

// send answers with a JSON value, on a line.
func (x *exchange) send(status int, value []byte) {
	x.Header()["Content-Type"] = jsonType
	// For a short answer that is not flushed early, net/http does this at less cost.
	if len(value) > 2000 || x.abandoned {
		x.Header().Set("Content-Length", strconv.Itoa(len(value)+1))
	}
	if len(value) > smallBuffer {
		_ = x.controller().SetWriteDeadline(time.Now().Add(x.timeout))
	}
	x.WriteHeader(status)
	_, _ = x.Write(append(value, '\n')) // which notes a failure
}

// readBody appends the body to dst. It takes memory as bytes arrive, not as they
// are announced.
func (x *exchange) readBody(dst []byte, held *share) ([]byte, error) {
	if x.request.ContentLength > maxBody {
		return nil, errTooLarge
	}
	if encoding := x.request.Header.Get("Content-Encoding"); encoding != "" && encoding != "identity" {
		return nil, refuse(http.StatusUnsupportedMediaType, "the body must not be compressed")
	}
	for {
		if len(dst) == cap(dst) {
			dst = slices.Grow(dst, len(dst))
			if err := held.resize(cap(dst)); err != nil {
				return nil, err
			}
		}
		n, err := x.request.Body.Read(dst[len(dst):min(cap(dst), maxBody+1)])
		dst, x.received = dst[:len(dst)+n], x.received+n
		switch {
		case len(dst) > maxBody:
			return nil, errTooLarge
		case errors.Is(err, io.EOF):
			x.whole = true
			return dst, nil
		case errors.Is(err, os.ErrDeadlineExceeded):
			return nil, refuse(http.StatusRequestTimeout, "the body did not arrive within %v", x.timeout)
		case err != nil:
			return nil, badRequest("the body is cut short, or wrongly chunked")
		}
	}
}

// abandonBody lets a refusal go out at once. Otherwise net/http would first wait for
// the rest of the body.
func (x *exchange) abandonBody() {
	x.abandoned = !x.whole && x.request.ContentLength != 0
	if x.abandoned {
		x.Header().Set("Connection", "close")
		_ = x.controller().EnableFullDuplex()
	}
}

// drain discards an abandoned body for a moment. Many clients read nothing until they
// have sent everything, and would otherwise see a broken pipe and not the refusal.
func (x *exchange) drain() {
	const moment = 2 * time.Second
	if x.abandoned {
		_ = x.controller().Flush()
		_ = x.controller().SetReadDeadline(time.Now().Add(min(moment, x.timeout)))
		_, _ = io.Copy(io.Discard, x.request.Body)
	}
}
