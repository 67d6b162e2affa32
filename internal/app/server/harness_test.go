package server

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"

	"github.com/govde-nlp/govde"
	"github.com/govde-nlp/govde/internal/engine"
	"github.com/govde-nlp/govde/internal/search/index"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// contract is the document, made stricter: an answer may have no field that it leaves out.
var contract = sync.OnceValue(func() *openapi3.T {
	openapi3filter.RegisterBodyDecoder("text/html", openapi3filter.PlainBodyDecoder)
	doc := must(openapi3.NewLoader().LoadFromData([]byte(openAPI)))
	var seal func(*openapi3.SchemaRef)
	seal = func(ref *openapi3.SchemaRef) {
		if ref == nil {
			return
		}
		for _, property := range ref.Value.Properties {
			ref.Value.AdditionalProperties.Has = new(false)
			seal(property)
		}
		seal(ref.Value.Items)
	}
	for _, schema := range doc.Components.Schemas {
		seal(schema)
	}
	return doc
})

// withData adds an index and senses.
func withData(t *testing.T, c Config) Config {
	dir := t.TempDir()
	w := must(index.NewWriter(filepath.Join(dir, "index"), "", engine.Config{}))
	must(0, w.Add(index.Document{ID: "sahaf", Title: "Sahaflar", Text: "Eski kitapları <b>ucuza</b> aldık."}))
	must(0, w.Add(index.Document{ID: "nehir", Text: "Nehirler baharda taşar."}))
	must(w.Close())
	c.Index = must(index.Open(filepath.Join(dir, "index"), engine.Config{}))
	t.Cleanup(func() { must(0, c.Index.Close()) })

	senses := filepath.Join(dir, "senses.tsv")
	must(0, os.WriteFile(senses, []byte("yüz\tOn kere on\tnum\nyüz\tBaşın ön yanı\tnoun\tSabah yüzünü yıkadı.\tsurat\nırmak\tBüyük akarsu\tnoun\t\tnehir\n"), 0o600))
	c.Senses = must(govde.OpenSenses(senses))
	return c
}

// A fixture is a service on a loopback port of its own.
type fixture struct {
	*Server
	t      *testing.T
	addr   string
	client *http.Client
	logged bytes.Buffer // to be read after stop

	interrupt func() // begins to stop the service
	stop      func() // and waits for that
}

func start(t *testing.T, c Config, prepare ...func(*Server)) *fixture {
	f := &fixture{t: t, client: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 64}}}
	if c.Log == nil {
		c.Log = &f.logged
	}
	if c.List == nil {
		c.List = []string{"kitap", "katip", "Kâtip", "bilgisayar", "çocuk"}
	}
	f.Server = must(New(c))
	for _, p := range prepare {
		p(f.Server)
	}
	l := must(net.Listen("tcp", "127.0.0.1:0"))
	ctx, cancel := context.WithCancel(context.Background())
	served := make(chan error)
	go func() { served <- f.Serve(ctx, shallow{l}) }()
	f.addr, f.interrupt = l.Addr().String(), cancel
	f.stop = sync.OnceFunc(func() {
		f.client.CloseIdleConnections()
		cancel()
		must(0, <-served)
		must(0, f.Close())
	})
	t.Cleanup(f.stop)
	return f
}

// shallow keeps the system from taking megabytes of an answer that nobody reads.
type shallow struct{ net.Listener }

func (l shallow) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return conn, conn.(*net.TCPConn).SetWriteBuffer(128 << 10)
}

type reply struct {
	status int
	header http.Header
	body   string
}

// do sends a request with no Content-Type, and headers given as names and values.
func (f *fixture) do(method, path, body string, headers ...string) reply {
	request := must(http.NewRequest(method, "http://"+f.addr+path, strings.NewReader(body)))
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	return read(must(f.client.Do(request)))
}

func read(response *http.Response) reply {
	defer response.Body.Close()
	return reply{response.StatusCode, response.Header, string(must(io.ReadAll(response.Body)))}
}

// call is do, and holds the reply to the contract.
func (f *fixture) call(method, path, body string, headers ...string) reply {
	f.t.Helper()
	r := f.do(method, path, body, headers...)
	f.checkReply(method, path, r)
	return r
}

func validation(method, path, body string) *openapi3filter.RequestValidationInput {
	request := must(http.NewRequest(method, path, strings.NewReader(body)))
	request.Header.Set("Content-Type", "application/json")
	item := contract().Paths.Find(path)
	return &openapi3filter.RequestValidationInput{
		Request: request, Route: &routers.Route{Spec: contract(), Path: path, PathItem: item, Method: method, Operation: item.GetOperation(method)},
		Options: &openapi3filter.Options{AuthenticationFunc: openapi3filter.NoopAuthenticationFunc, SkipSettingDefaults: true},
	}
}

func (f *fixture) checkReply(method, path string, r reply) {
	f.t.Helper()
	err := openapi3filter.ValidateResponse(f.t.Context(), &openapi3filter.ResponseValidationInput{
		RequestValidationInput: validation(method, path, ""), Status: r.status, Header: r.header,
		Body: io.NopCloser(strings.NewReader(r.body)), Options: &openapi3filter.Options{IncludeResponseStatus: true},
	})
	if err != nil {
		f.t.Errorf("%s: the reply %d %.200s breaks the contract: %.600v", path, r.status, r.body, err)
	}
}

// post also checks that the service and the contract agree on whether the request is valid.
func (f *fixture) post(path, body string) reply {
	f.t.Helper()
	r := f.call(http.MethodPost, path, body)
	wellFormed := r.status == http.StatusOK || r.status == http.StatusUnprocessableEntity
	if err := openapi3filter.ValidateRequest(f.t.Context(), validation(http.MethodPost, path, body)); (err == nil) != wellFormed {
		f.t.Errorf("%s %.200s: the service says %d %.200s, and the contract %.300v", path, body, r.status, r.body, err)
	}
	return r
}

func (f *fixture) expect(r reply, status int, part string) {
	f.t.Helper()
	if r.status != status || !strings.Contains(r.body, part) {
		f.t.Errorf("got %d %.400s; want %d with %s", r.status, r.body, status, part)
	}
}

// begin posts a body on a connection of its own. It announces more bytes than it sends.
func (f *fixture) begin(path, body string, more int) net.Conn {
	conn := must(net.Dial("tcp", f.addr))
	must(fmt.Fprintf(conn, "POST %s HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s", path, len(body)+more, body))
	return conn
}

func finish(conn net.Conn) reply {
	defer conn.Close()
	return read(must(http.ReadResponse(bufio.NewReader(conn), nil)))
}

// await gives up only so that a fault does not hang the run.
func (f *fixture) await(what string, condition func() bool) {
	f.t.Helper()
	for begun := time.Now(); !condition(); time.Sleep(time.Millisecond) {
		if time.Since(begun) > time.Minute {
			f.t.Fatalf("still waiting until %s", what)
		}
	}
}

func (f *fixture) idle() bool {
	return len(f.quick.slots)+len(f.slow.slots) == 0 && f.quick.waiting.Load()+f.slow.waiting.Load()+f.memory.used.Load() == 0
}

func object(fields map[string]any) string { return string(must(json.Marshal(fields))) }

// typos is a request whose words are all different and near to many real ones, so that it
// takes several times maxWait.
var typos = sync.OnceValue(func() string {
	var text []byte
	for i := 0; len(text) < maxBody*9/10; i++ {
		text = fmt.Appendf(text, "al%ca%cla%ca%c ", 'a'+i%26, 'a'+i/26%26, 'a'+i/676%26, 'a'+i/17576%26)
	}
	return object(map[string]any{"text": string(text)})
})
