package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"runtime"
	"runtime/debug"
	"time"
)

// handle takes every request from its arrival to its line in the log.
func (s *Server) handle(w http.ResponseWriter, r *http.Request) {
	start := time.Now()
	x := &exchange{ResponseWriter: w, request: r, timeout: s.config.Timeout, status: http.StatusOK}
	w.Header()["X-Content-Type-Options"] = noSniffing
	route := s.routes[r.URL.Path]
	if err := s.dispatch(x, route); err != nil {
		s.sendError(x, err)
	}

	end, name := time.Now(), otherRoute
	if route != nil {
		name = route.path
	}
	s.metrics.observe(route, x.status, end.Sub(start))
	if !s.config.Quiet {
		// Nothing that the client wrote goes in: not the method, the path or the query.
		line := slog.NewRecord(end, slog.LevelInfo, "request", 0)
		line.AddAttrs(slog.String("route", name), slog.Int("status", x.status), slog.Int64("microseconds", end.Sub(start).Microseconds()),
			slog.Int("bytes_in", x.received), slog.Int("bytes_out", x.sent))
		_ = s.log.Handler().Handle(r.Context(), line) // a logWriter never fails
	}
	x.drain()
}

func (s *Server) dispatch(x *exchange, route *route) (err error) {
	defer func() {
		if p := recover(); p != nil {
			// Only the runtime's own messages are sure to hold no text.
			err, _ = p.(runtime.Error)
			if err == nil {
				err = fmt.Errorf("a value of type %T", p)
			}
			err = fmt.Errorf("panic: %w\n%s", err, debug.Stack())
		}
	}()
	if route == nil {
		return errNoRoute
	}
	if method := x.request.Method; method != route.method && (method != http.MethodHead || route.method != http.MethodGet) {
		x.Header().Set("Allow", route.method)
		return refuse(http.StatusMethodNotAllowed, "this route takes %s", route.method)
	}
	if err := s.guard.check(x.request, route.public); err != nil {
		return err
	}
	return route.serve(x)
}

func (s *Server) sendError(x *exchange, err error) {
	r, ok := errors.AsType[*refusal](err)
	switch {
	case ok:
	case errors.Is(err, context.DeadlineExceeded):
		r = &refusal{http.StatusGatewayTimeout, fmt.Sprintf("the work took longer than %v; send less at a time", s.config.Timeout)}
	case errors.Is(err, context.Canceled):
		r = &refusal{statusLeft, "the client closed the connection"}
	default:
		s.log.Error("request failed", "route", x.request.URL.Path, "error", err.Error()) // the path is a route's
		r = &refusal{http.StatusInternalServerError, "the service failed; its log has the cause"}
	}
	switch r.status {
	case http.StatusUnauthorized:
		x.Header().Set("WWW-Authenticate", "Bearer")
	case http.StatusServiceUnavailable:
		x.Header().Set("Retry-After", "1")
	}
	x.abandonBody()
	x.send(r.status, append(appendString([]byte(`{"error":`), r.message), '}'))
}
