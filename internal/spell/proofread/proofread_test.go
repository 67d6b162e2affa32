package proofread_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/iotest"

	"github.com/govde-nlp/govde/internal/engine"
	"github.com/govde-nlp/govde/internal/spell/proofread"
)

var speller = sync.OnceValues(engine.Config{}.Speller)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func proofreader(t *testing.T) *proofread.Proofreader {
	t.Helper()
	s, err := speller()
	check(t, err)
	return &proofread.Proofreader{Speller: s}
}

func fixed(t *testing.T, p *proofread.Proofreader, text string) string {
	t.Helper()
	var out strings.Builder
	check(t, p.Fix(t.Context(), &out, strings.NewReader(text)))
	return out.String()
}

func reported(t *testing.T, p *proofread.Proofreader, text string) (words []string) {
	t.Helper()
	found, err := p.Find(t.Context(), text)
	check(t, err)
	for _, m := range found {
		words = append(words, text[m.Start:m.End])
	}
	return words
}

func TestCorrectTextIsLeftAlone(t *testing.T) {
	text, err := os.ReadFile("testdata/correct.txt")
	check(t, err)
	p := proofreader(t)
	for _, sample := range append(slices.Collect(strings.Lines(string(text))), string(text)) {
		if got := fixed(t, p, sample); got != sample {
			t.Errorf("%q became %q", sample, got)
		}
	}
}

func TestSureTyposAreFixed(t *testing.T) {
	p := proofreader(t)
	for typed, want := range map[string]string{
		"Yarın gorusme var.":                 "Yarın görüşme var.",
		"Bugun hava cok guzel.":              "Bugün hava çok güzel.",
		"Yeni bilgisyar dün geldi.":          "Yeni bilgisayar dün geldi.",
		"Herşey yolunda, geliyormusun?":      "Her şey yolunda, geliyor musun?",
		"Sabah avrupaya vardık.":             "Sabah Avrupa'ya vardık.",
		"Betyaakov kitapplarımızdan okudu.":  "Betyaakov kitaplarımızdan okudu.",
		"Odanın ýþýklarý söndü.":             "Odanın ışıkları söndü.",
		"_Yarın_ **gorusme** ve bilgisyar.":  "_Yarın_ **gorusme** ve bilgisayar.",
		"Ankara`da gorusme var, İzmir`de de": "Ankara`da görüşme var, İzmir`de de",
	} {
		if got := fixed(t, p, typed); got != want {
			t.Errorf("%q became %q, want %q", typed, got, want)
		}
	}
}

func TestFixDropsNoWord(t *testing.T) {
	for _, typed := range []string{"okadar", "oyüzden", "oşekilde", "geldio"} {
		if got := fixed(t, proofreader(t), typed); !strings.Contains(got, "o") {
			t.Errorf("%q became %q", typed, got)
		}
	}
}

func TestWhatIsReported(t *testing.T) {
	for _, c := range []struct{ text, usual, all string }{
		{"Dün Betyaakov geldi.", "", "Betyaakov"},
		{"Boğaziçi Ünivesitesi açıldı.", "Ünivesitesi", "Ünivesitesi"},
		{"Masada zrtkpl duruyor.", "zrtkpl", "zrtkpl"},
		{"Bunu quid pluribus diye bilirdik.", "", "quid pluribus"},
		{"Dün Zorbantek açıldı, zorbantek büyüdü.", "", "Zorbantek zorbantek"},
		{"“Yolcu”nun ve (kitab)ı 12x", "", ""},
	} {
		p := proofreader(t)
		if got := strings.Join(reported(t, p, c.text), " "); got != c.usual {
			t.Errorf("%q: got %q, want %q", c.text, got, c.usual)
		}
		p.All = true
		if got := strings.Join(reported(t, p, c.text), " "); got != c.all {
			t.Errorf("%q with All: got %q, want %q", c.text, got, c.all)
		}
	}
}

// In these texts, gorusme is code and bilgisyar is prose.
func TestMarkupIsLeftAlone(t *testing.T) {
	long := strings.Repeat("bir gorusme var\n\n", 9000)
	for name, text := range map[string]string{
		"backticks":    "```go\ngorusme\n```\nbir bilgisyar",
		"tildes":       "\uFEFF~~~\ngorusme\n```\ngorusme\n~~~\r\nbir bilgisyar",
		"indented":     "bir bilgisyar\n\n    gorusme\n\n\tgorusme\n",
		"inline":       "`` bir ` gorusme `` ve `bir\ngorusme var` bilgisyar",
		"links":        "[bir bilgisyar al](gorusme \"bir gorusme var\") ve [bu][gorusme]\n\n[gorusme]: gorusme",
		"tags":         "bu <a title=\"bir gorusme var\">bir bilgisyar al</a> <code>bir gorusme var</code>",
		"HTML block":   "<div class=\"bir gorusme var\">\nbir bilgisyar\n</div>\n\n<!-- bir gorusme var -->",
		"front matter": "---\nslug: bir gorusme var\n---\nbir bilgisyar",
		"long fence":   "````\n" + long + "````\nbir bilgisyar",
		"long comment": "<!--\n" + long + "-->\nbir bilgisyar",
		"long item":    "10. bir\n\n    ~~~\n" + strings.ReplaceAll(long, "bir", "    bir") + "    ~~~\n\n    bir bilgisyar",
		"many fences":  strings.Repeat("```\ngorusme\n```\n", 9000) + "bir bilgisyar",
	} {
		if got := reported(t, proofreader(t), text); !slices.Equal(got, []string{"bilgisyar"}) {
			t.Errorf("%s: %d words are reported, from %q", name, len(got), got[:min(len(got), 3)])
		}
	}
}

func TestOutputDependsOnlyOnTheText(t *testing.T) {
	text := strings.Repeat("Dün zorbantek ile gorusme vardı.\n", 3000) + "Biz Zorbantek ile geldik.\n" + strings.Repeat("çok yanlş ", 9000)
	report := func(threads int, r io.Reader) string {
		p := proofreader(t)
		p.Threads = threads
		var out strings.Builder
		check(t, p.Report(t.Context(), &out, r, "-"))
		return out.String()
	}
	want := report(1, strings.NewReader(text))
	if !strings.HasSuffix(want, "-:3002:89995: yanlş: \n") {
		t.Errorf("the report ends in %q", want[max(len(want)-50, 0):])
	}
	if report(4, iotest.OneByteReader(strings.NewReader(text))) != want {
		t.Error("threads or short reads change the report")
	}
}

func TestPatchAcceptsTheDiff(t *testing.T) {
	if _, err := exec.LookPath("patch"); err != nil {
		t.Skip("needs patch")
	}
	const wrong, right = "Yarın gorusme var.\n", "Bugün hava güzel.\n"
	for name, text := range map[string]string{
		"every line": strings.Repeat(wrong, 8000),
		"some lines": strings.Repeat(right+wrong+right+right, 3000),
		"few lines":  strings.Repeat(wrong+strings.Repeat(right, 8), 3000),
		"long line":  right + strings.Repeat("bir gorusme ", 20000) + "\n" + right,
		"no end":     "\uFEFFbir gorusme\r\n" + right + "bir gorusme",
	} {
		t.Run(name, func(t *testing.T) {
			p, dir := proofreader(t), t.TempDir()
			path := filepath.Join(dir, name)
			check(t, os.WriteFile(path, []byte(text), 0o600))
			var diff bytes.Buffer
			check(t, p.Diff(t.Context(), &diff, strings.NewReader(text), name))
			patch := exec.CommandContext(t.Context(), "patch", "-p0", "--fuzz=0", "--binary", "--batch")
			patch.Dir, patch.Stdin = dir, &diff
			if out, err := patch.CombinedOutput(); err != nil || bytes.Contains(out, []byte("Hunk")) {
				t.Fatalf("%v: %.500s", err, out)
			}
			got, err := os.ReadFile(path)
			check(t, err)
			if string(got) != fixed(t, p, text) {
				t.Error("the patched file is not the fixed text")
			}
		})
	}
}

func TestLittleOfEditedNewsIsFlagged(t *testing.T) {
	dir := os.Getenv("GOVDE_DATA")
	if dir == "" {
		dir = "../../../../shared/data"
	}
	file, err := os.Open(filepath.Join(dir, "text", "news.txt.gz"))
	if err != nil {
		t.Skip("needs the data folder; set GOVDE_DATA")
	}
	defer file.Close()
	r, err := gzip.NewReader(file)
	check(t, err)
	text, err := io.ReadAll(r)
	check(t, err)
	p := proofreader(t)
	p.Threads = 2
	share := 100 * float64(len(reported(t, p, string(text)))) / float64(len(bytes.Fields(text)))
	t.Logf("%.2f%% of the words are flagged", share)
	if share > 1.5 {
		t.Error("that is over 1.5%")
	}
}
