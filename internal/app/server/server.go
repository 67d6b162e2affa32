// Package server is the HTTP service of govde serve, and its page. It holds no
// language logic. openapi.json is its contract, and docs/service.md its manual.
package server

import (
	"cmp"
	"context"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"runtime"
	"time"

	"github.com/govde-nlp/govde"
	"github.com/govde-nlp/govde/internal/engine"
	"github.com/govde-nlp/govde/internal/search/index"
	"github.com/govde-nlp/govde/match"
)

// DefaultTimeout is that of a [Config] without one.
const DefaultTimeout = 20 * time.Second

// Config sets up a service. Only Log is required.
type Config struct {
	Language engine.Config // for every request, but for the options that it names

	List        []string       // what /v1/match searches
	ListOptions []match.Option // its counts and its device

	Index  *index.Index  // for /v1/search
	Senses *govde.Senses // for /v1/define

	Token string   // if set, callers must give it
	Hosts []string // names that a service on loopback answers to, besides localhost

	Threads int           // requests at work in each lane; 0 for every core
	Timeout time.Duration // for each of reading a request, working on it and sending the answer

	Log     io.Writer // gets JSON Lines
	Quiet   bool      // log no request but those that fail on our side
	Version string
}

// A Server answers requests. It must be closed.
type Server struct {
	config  Config
	engines *engines
	routes  map[string]*route // by path
	guard   *guard

	// Work of microseconds has a lane of its own, so that it never waits behind
	// work of seconds.
	quick, slow *lane
	memory      budget

	metrics *metrics
	logs    *logWriter
	log     *slog.Logger
}

// New returns a service.
func New(c Config) (*Server, error) {
	c.Threads, c.Timeout = cmp.Or(c.Threads, runtime.GOMAXPROCS(0)), cmp.Or(c.Timeout, DefaultTimeout)
	engines, err := openEngines(c)
	if err != nil {
		return nil, err
	}
	s := &Server{config: c, engines: engines, guard: newGuard(c), quick: newLane(c.Threads), slow: newLane(c.Threads), logs: newLogWriter(c.Log)}
	s.memory.limit = maxHeld
	s.log = slog.New(slog.NewJSONHandler(s.logs, nil))
	s.metrics = newMetrics(s)
	s.routes = s.newRoutes()
	return s, nil
}

// Serve answers on l until ctx ends, and then gives the requests under way the
// timeout to finish in. It may be called once.
func (s *Server) Serve(ctx context.Context, l net.Listener) error {
	s.guard.checksHost = IsLoopback(l) && s.config.Token == ""
	timeout := s.config.Timeout
	server := &http.Server{
		Handler:           http.HandlerFunc(s.handle),
		ReadHeaderTimeout: min(timeout, headerTimeout),
		ReadTimeout:       timeout,
		WriteTimeout:      3*timeout + maxWait, // it runs from the request's start
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    maxHeader,
		ErrorLog:          slog.NewLogLogger(s.log.Handler(), slog.LevelError),
	}
	s.log.Info("listening", "addr", l.Addr().String(), "url", "http://"+l.Addr().String()+"/",
		"version", s.config.Version, "dictionary", s.engines.usual.Fingerprint())

	failed := make(chan error, 1)
	go func() { failed <- server.Serve(l) }()
	select {
	case err := <-failed:
		return errors.Join(err, server.Close())
	case <-ctx.Done():
	}

	s.log.Info("stopping")
	grace, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	if server.Shutdown(grace) != nil {
		s.log.Warn("cutting off the requests that did not finish")
		_ = server.Close() // it can fail only at the listener, which is closed
	}
	<-failed
	s.log.Info("stopped")
	return nil
}

// Close waits for the work that Serve cut off, frees the engines, and flushes the log.
func (s *Server) Close() error {
	s.quick.close()
	s.slow.close()
	err := s.engines.close()
	s.logs.close()
	return err
}
