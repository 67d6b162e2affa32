package server

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"
)

func TestLogsMetricsAndErrorsHoldNoText(t *testing.T) {
	f := start(t, withData(t, Config{Token: "gizli-anahtar"}), func(s *Server) {
		s.routes["/v1/analyze"].serve = func(x *exchange) error { panic(string(must(io.ReadAll(x.request.Body)))) }
	})
	token := []string{"Authorization", "Bearer gizli-anahtar", "User-Agent", "gizli"}
	requests := []struct {
		method, path, body string
		status             int
	}{
		{"POST", "/v1/lemma?text=gizli", `{"text":"gizli"}`, 200},
		{"POST", "/v1/search", `{"query":"kitap gizli1"}`, 200},
		{"POST", "/v1/lemma", `{"gizli":"gizli"}`, 400},
		{"POST", "/v1/lemma", `{"text":"gizli","mode":"gizli"}`, 400},
		{"POST", "/v1/match", `{"query":"gizli","n":"gizli"}`, 400},
		{"POST", "/v1/spell", `{"text":gizli}`, 400},
		{"POST", "/v1/analyze", `{"word":"gizli"}`, 500},
		{"gizli", "/v1/lemma", "", 405},
		{"GET", "/gizli", "", 404},
	}
	for _, c := range requests {
		if r := f.do(c.method, c.path, c.body, token...); r.status != c.status || r.status != http.StatusOK && strings.Contains(r.body, "gizli") {
			t.Errorf("%+v: %d %s", c, r.status, r.body)
		}
	}
	var metrics reply
	f.await("the last request is counted", func() bool {
		metrics = f.call(http.MethodGet, "/metrics", "", token...)
		return strings.Contains(metrics.body, `govde_http_requests_total{code="404",route="other"} 1`)
	})
	f.expect(metrics, http.StatusOK, `govde_http_requests_total{code="400",route="/v1/lemma"} 2`)
	f.expect(metrics, http.StatusOK, `govde_http_request_duration_seconds_count{route="/v1/search"} 1`)
	f.stop()
	if all := f.logged.String() + metrics.body; strings.Contains(all, "gizli") {
		t.Errorf("text got out:\n%s", all)
	}

	messages := map[string]int{}
	for line := range strings.Lines(f.logged.String()) {
		var entry struct{ Msg, Route string }
		if must(0, json.Unmarshal([]byte(line), &entry)); entry.Route != "/metrics" {
			messages[entry.Msg]++
		}
	}
	if messages["listening"] != 1 || messages["request"] != len(requests) || messages["request failed"] != 1 || messages["stopped"] != 1 {
		t.Errorf("logged %v", messages)
	}
}

func TestQuiet(t *testing.T) {
	f := start(t, Config{Quiet: true})
	f.post("/v1/lemma", oneWord)
	if f.stop(); strings.Contains(f.logged.String(), "/v1/lemma") || !strings.Contains(f.logged.String(), f.addr) {
		t.Errorf("logged %s", &f.logged)
	}
}

func TestUnreadLogStopsNothing(t *testing.T) {
	unread, w := io.Pipe()
	defer unread.Close()
	f := start(t, Config{Log: w})
	f.await("the log overflows", func() bool {
		f.log.Info(strings.Repeat("x", 64<<10))
		return f.logs.dropped.Load() > 0
	})
	f.expect(f.post("/v1/lemma", oneWord), http.StatusOK, `"ev"`)
}
