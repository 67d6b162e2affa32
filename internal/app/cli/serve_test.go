//go:build unix

package cli

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// The test binary becomes the command in a child, so that signals are real.
func init() {
	if os.Getenv("GOVDE_TEST_SERVE") != "" {
		os.Exit(Main(os.Args[1:]))
	}
}

type servingChild struct {
	*exec.Cmd
	port     string
	warnings string // what came before the address
	log      *bufio.Reader
}

func govdeChild(t *testing.T, dir string, args ...string) *exec.Cmd {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), self, args...)
	cmd.Dir, cmd.Env = dir, []string{"GOVDE_TEST_SERVE=1", "GORACE=atexit_sleep_ms=0"}
	return cmd
}

func startServing(t *testing.T, cmd *exec.Cmd) *servingChild {
	stderr, err := cmd.StderrPipe()
	if err = errors.Join(err, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	for c := (&servingChild{Cmd: cmd, log: bufio.NewReader(stderr)}); ; {
		line, err := c.log.ReadString('\n')
		if err != nil {
			t.Fatalf("%v: %s", cmd.Wait(), c.warnings)
		}
		var entry struct{ Addr string }
		if json.Unmarshal([]byte(line), &entry) == nil {
			_, c.port, _ = net.SplitHostPort(entry.Addr)
			return c
		}
		c.warnings += line
	}
}

func (c *servingChild) expect(t *testing.T, token, route, body, want string) {
	t.Helper()
	request, _ := http.NewRequest(http.MethodPost, "http://127.0.0.1:"+c.port+"/v1/"+route, strings.NewReader(body))
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if got, err := io.ReadAll(response.Body); err != nil || !strings.Contains(string(got), want) {
		t.Errorf("%s %s: got %s, %v; want %s", route, body, got, err, want)
	}
}

func (c *servingChild) stop(t *testing.T, signal os.Signal) {
	t.Helper()
	sent := c.Process.Signal(signal)
	rest, read := io.ReadAll(c.log)
	if err := errors.Join(sent, read, c.Wait()); err != nil || !strings.HasSuffix(string(rest), `"msg":"stopped"}`+"\n") {
		t.Errorf("after %v: %v\n%s", signal, err, rest)
	}
}

func TestServeTakesItsFiles(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	for name, text := range map[string]string{
		"words.txt": "zorbantek\n- bulunmayansöz\n", "list.txt": "Ayla\t1\nAyça\t5\n", "senses.tsv": "ev\tOturulan yapı\n",
		"note.txt": "Evleri boyadık.\n", "token.txt": "from-file\n",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if out, err := govdeChild(t, dir, "index", "--index", "idx", "note.txt").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	cmd := govdeChild(t, dir, "serve", "--addr", "127.0.0.1:0", "--dict", "words.txt", "--list", "list.txt", "--senses", "senses.tsv",
		"--index", "idx", "--token-file", "token.txt", "--ascii", "off")
	cmd.Env = append(cmd.Env, tokenVariable+"=from-env")
	c := startServing(t, cmd)
	if strings.Count(c.warnings, "bulunmayansöz") != 1 || !strings.Contains(c.warnings, "--reindex") {
		t.Errorf("want one warning about the dictionary and one about the index, got %q", c.warnings)
	}
	c.expect(t, "from-env", "lemma", `{"text":"ev"}`, "token is missing or wrong")
	c.expect(t, "from-file", "lemma", `{"text":"zorbantekler"}`, `"lemma":"zorbantek","start":0,"end":12,"pos":"NOUN"}`)
	c.expect(t, "from-file", "lemma", `{"text":"cocuklar"}`, `"unknown":true`)
	c.expect(t, "from-file", "match", `{"query":"Ayka","n":1}`, `"Ayça"`)
	c.expect(t, "from-file", "search", `{"query":"ev"}`, `"id":"note.txt"`)
	c.expect(t, "from-file", "define", `{"word":"evde"}`, "Oturulan yapı")

	out, err := govdeChild(t, dir, "serve", "--addr", "127.0.0.1:"+c.port, "--list", "list.txt").CombinedOutput()
	if err == nil || !strings.Contains(string(out), "choose another with --addr") {
		t.Errorf("on a port in use: %v, %s", err, out)
	}
	c.stop(t, syscall.SIGTERM)
}

func TestServeWarnsBeyondLoopback(t *testing.T) {
	t.Parallel()
	c := startServing(t, govdeChild(t, "", "serve", "--addr", ":0"))
	if !strings.Contains(c.warnings, "no token is set") {
		t.Errorf("warned %q", c.warnings)
	}
	c.expect(t, "", "match", `{"query":"bilgisyaar","n":1,"transpose":true}`, `"bilgisayar"`)
	c.stop(t, os.Interrupt)

	cmd := govdeChild(t, "", "serve", "--addr", ":0", "--list", os.DevNull)
	cmd.Env = append(cmd.Env, tokenVariable+"=from-env")
	if c = startServing(t, cmd); c.warnings != "" {
		t.Errorf("with a token, warned %q", c.warnings)
	}
	c.expect(t, "", "lemma", `{"text":"evler"}`, "token is missing or wrong")
	c.expect(t, "from-env", "lemma", `{"text":"evler"}`, `"lemma":"ev"`)
	c.stop(t, os.Interrupt)
}
