package server

import (
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

type metrics struct {
	requests *prometheus.CounterVec
	seconds  *prometheus.HistogramVec
	handler  http.Handler
}

func newMetrics(s *Server) *metrics {
	registry := prometheus.NewRegistry()
	m := &metrics{
		requests: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "govde_http_requests_total", Help: "Requests answered. Code 499 is a client that left.",
		}, []string{"route", "code"}),
		seconds: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name: "govde_http_request_duration_seconds", Help: "Time from a request's headers to the end of its answer.",
			Buckets: []float64{.0001, .00025, .001, .0025, .01, .025, .1, .25, 1, 2.5, 10},
		}, []string{"route"}),
		handler: promhttp.HandlerFor(registry, promhttp.HandlerOpts{}),
	}
	gauge := func(name, help string, labels prometheus.Labels, value func() int64) {
		registry.MustRegister(prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help, ConstLabels: labels},
			func() float64 { return float64(value()) }))
	}
	for name, l := range map[string]*lane{"quick": s.quick, "slow": s.slow} {
		labels := prometheus.Labels{"lane": name}
		gauge("govde_requests_working", "Requests that hold a slot.", labels, func() int64 { return int64(len(l.slots)) })
		gauge("govde_requests_waiting", "Requests that wait for a slot.", labels, l.waiting.Load)
	}
	gauge("govde_held_bytes", "Memory held by large bodies and answers.", nil, s.memory.used.Load)
	gauge("govde_build_info", "Always 1; the labels say what is running.",
		prometheus.Labels{"version": s.config.Version, "dictionary": s.engines.usual.Fingerprint()}, func() int64 { return 1 })
	dropped := prometheus.NewCounterFunc(prometheus.CounterOpts{
		Name: "govde_log_lines_dropped_total", Help: "Lines lost because the log was not being read.",
	}, func() float64 { return float64(s.logs.dropped.Load()) })
	registry.MustRegister(m.requests, m.seconds, dropped, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return m
}

// register finds a route's usual series once, which also shows them from the start.
func (m *metrics) register(r *route) {
	r.succeeded, r.seconds = m.requests.WithLabelValues(r.path, "200"), m.seconds.WithLabelValues(r.path)
}

// observe counts a request. Its route is nil if the path is unknown.
func (m *metrics) observe(r *route, status int, took time.Duration) {
	if r == nil {
		m.requests.WithLabelValues(otherRoute, strconv.Itoa(status)).Inc()
		return
	}
	r.seconds.Observe(took.Seconds())
	if status == http.StatusOK {
		r.succeeded.Inc()
	} else {
		m.requests.WithLabelValues(r.path, strconv.Itoa(status)).Inc()
	}
}

func (m *metrics) serve(x *exchange) error {
	m.handler.ServeHTTP(x, x.request)
	return nil
}
