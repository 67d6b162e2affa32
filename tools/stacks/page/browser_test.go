package page

import (
	"context"
	"flag"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/govde-nlp/govde"
	"github.com/govde-nlp/govde/internal/app/server"
	"github.com/govde-nlp/govde/internal/engine"
	"github.com/govde-nlp/govde/internal/search/index"
)

var screenshots = flag.String("screenshots", "", "save pictures of the page in this `folder`")

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// serve starts a service, and returns its page's address and a way to stop it early.
func serve(t *testing.T, c server.Config) (url string, stop func()) {
	c.Log, c.List = io.Discard, strings.Fields("kelebek köpek bebek kelek kepek melek gelecek kelime kelepçe çilek dernek kalem kitap <i>eğik</i>")
	s := must(server.New(c))
	l := must(net.Listen("tcp", "127.0.0.1:0"))
	ctx, cancel := context.WithCancel(t.Context())
	served := make(chan error)
	go func() { served <- s.Serve(ctx, l) }()
	stop = sync.OnceFunc(func() {
		cancel()
		must(0, <-served)
		must(0, s.Close())
	})
	t.Cleanup(stop)
	return "http://" + l.Addr().String() + "/", stop
}

func withData(t *testing.T) (c server.Config) {
	dir := t.TempDir()
	w := must(index.NewWriter(filepath.Join(dir, "index"), "", engine.Config{}))
	for _, d := range []index.Document{
		{ID: "sahaflar.txt", Title: "Sahaflar çarşısı", Text: "Çarşıda eski kitapların kokusu sokağa taşıyor."},
		{ID: "kitaplık.txt", Title: "Yeni raflar", Text: "Her kitabı yerine koymak iki gün sürdü."},
		{ID: "<img src=x>", Text: "🙂 <script>hacked = true</script> ağaçları suladık"},
	} {
		must(0, w.Add(d))
	}
	must(w.Close())
	c.Index = must(index.Open(filepath.Join(dir, "index"), engine.Config{}))
	t.Cleanup(func() { must(0, c.Index.Close()) })

	senses := filepath.Join(dir, "senses.tsv")
	must(0, os.WriteFile(senses, []byte("yaz\tYılın en sıcak mevsimi\tnoun\tBu yaz denize gittik.\n"+
		"yazmak\tSözü harflerle kâğıda geçirmek\tverb\nağaç\tGövdesi <b>odunsu</b> bitki\n"), 0o600))
	c.Senses = must(govde.OpenSenses(senses))
	return c
}

func startBrowser(t *testing.T) context.Context {
	var path string
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, _ = exec.LookPath(name); path != "" {
			break
		}
	}
	if path == "" {
		t.Skip("needs chromium on PATH")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.WSURLReadTimeout(time.Minute),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("accept-lang", "en-GB"),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, cancel := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	must(0, chromedp.Do(ctx))
	return ctx
}

// A tab shows the page. An exception, a breach of the policy or a request to another
// place fails its test.
type tab struct {
	t   *testing.T
	ctx context.Context
}

func open(browser context.Context, t *testing.T, url string, width, height int64) tab {
	ctx, cancel := chromedp.NewContext(browser, chromedp.WithListener(func(event any) {
		switch e := event.(type) {
		case *runtime.EventExceptionThrown:
			t.Errorf("exception: %s", e.ExceptionDetails.Exception.Description)
		case *log.EventEntryAdded:
			if e.Entry.Source == "security" {
				t.Error(e.Entry.Text)
			}
		case *network.EventRequestWillBeSent:
			if !strings.HasPrefix(e.Request.URL, url) && !strings.HasPrefix(e.Request.URL, "data:") {
				t.Errorf("the page asked for %s", e.Request.URL)
			}
		}
	}))
	t.Cleanup(cancel)
	b := tab{t, ctx}
	b.do(chromedp.EmulateViewport(width, height), chromedp.Navigate(url))
	return b
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

func (b tab) press(keys string) {
	b.t.Helper()
	b.do(chromedp.KeyEvent(keys))
}

// enter replaces a field's text, as pasting does.
func (b tab) enter(id, text string) {
	b.t.Helper()
	field := "document.getElementById(" + strconv.Quote(id) + ")"
	b.expect(field+".focus(), "+field+".select(), document.execCommand('insertText', false, "+strconv.Quote(text)+")", "true")
}

// expect waits until an expression, as a string, has a value.
func (b tab) expect(expression, want string) {
	b.t.Helper()
	for begun := time.Now(); ; time.Sleep(20 * time.Millisecond) {
		got, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String(("+expression+"))"))
		if got == want {
			return
		} else if err != nil || time.Since(begun) > 30*time.Second {
			b.t.Fatalf("%s\n got %q, %v\nwant %q", expression, got, err, want)
		}
	}
}

// shows waits until the visible elements of a selector have these texts, joined by |.
func (b tab) shows(selector, want string) {
	b.t.Helper()
	b.expect("[...document.querySelectorAll("+strconv.Quote(selector)+")].filter(e => e.checkVisibility()).map(e => e.textContent).join('|')", want)
}

func (b tab) screenshot(name string) {
	if *screenshots != "" {
		must(0, os.WriteFile(filepath.Join(*screenshots, name+".png"), must(chromedp.Run(b.ctx, chromedp.FullScreenshot(100))), 0o644))
	}
}
