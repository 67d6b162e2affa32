package index

import (
	"context"
	"errors"
	"math"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/govde-nlp/govde/internal/engine"
)

var library = []Document{
	{"kedi", "Evcil hayvanlar", "Kediler ve köpekler bahçede oynadı."},
	{"köpek", "Köpek", "Kedi köpeği kovaladı."},
	{"nehir", "", "Nehirler taştı."},
	{"ırmak", "", "Irmaklar taştı."},
	{"ad", "", "Zorbantek yeni bilgisayar üretti."},
	{"o", "", "O ve ben."},
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func write(dir, analyzer string, documents ...Document) Counts {
	w := must(NewWriter(dir, analyzer, engine.Config{}))
	for _, d := range documents {
		must(0, w.Add(d))
	}
	return must(w.Close())
}

func open(t *testing.T, dir string) *Index {
	x := must(Open(dir, engine.Config{}))
	t.Cleanup(func() { x.Close() })
	return x
}

func ids(x *Index, r Request) string {
	var found []string
	for _, hit := range must(x.Search(context.Background(), r)).Hits {
		found = append(found, hit.ID)
	}
	return strings.Join(found, " ")
}

func TestSearch(t *testing.T) {
	for _, analyzer := range []string{Lemma, Hybrid} {
		dir := t.TempDir()
		write(dir, analyzer, library...)
		x := open(t, dir)
		var group sync.WaitGroup
		for query, want := range map[string]string{
			"köpeklerin":           "köpek kedi",
			"hayvanı":              "kedi",
			"taşmış":               "nehir ırmak",
			"ve nehir":             "nehir",
			"ben":                  "o",
			`"kedi ve köpek"`:      "kedi",
			`“kedi köpek” nehir`:   "köpek",
			`"o ve ben`:            "o",
			`"köpek kedi"`:         "", // the title ends between them
			`"kedi" "bahçe" nehir`: "kedi",
			`"" ?`:                 "",
		} {
			group.Go(func() {
				if got := ids(x, Request{Query: query, Snippets: true, Suggest: true}); got != want {
					t.Errorf("%s: %s finds %q, want %q", analyzer, query, got, want)
				}
			})
		}
		for query, want := range map[string]string{
			"bilgisyaarlardan": "bilgisayarlardan", // only the speller has this form
			`"Zorbnatek yeni"`: `"zorbantek yeni"`, // and only the index this name
			"kendir köpek":     "",
			"zürafalr":         "",
		} {
			group.Go(func() {
				if got := must(x.Search(t.Context(), Request{Query: query, Suggest: true})).DidYouMean; got != want {
					t.Errorf("%s: %s suggests %q, want %q", analyzer, query, got, want)
				}
			})
		}
		group.Wait()
		if got := ids(x, Request{Query: "taşmış", Limit: 1}); got != "nehir" {
			t.Errorf("a tie went to %q", got)
		}
		synonyms := func(string) []string { return []string{"nehir", "bahçede oyna"} }
		if got := ids(x, Request{Query: "ırmağı", Synonyms: synonyms}); got != "ırmak nehir kedi" {
			t.Errorf("synonyms find %q", got)
		}
	}
}

func TestScoreIsBM25OfTheLiveDocuments(t *testing.T) {
	dir := t.TempDir()
	write(dir, Lemma, Document{ID: "a", Text: "ev ev ev ev"}, Document{ID: "b", Text: "masa"})
	counts := write(dir, "", Document{ID: "a"}, Document{ID: "a", Text: "ev ve ev masa"}, Document{ID: "c"})
	if counts != (Counts{Added: 1, Updated: 1, Duplicates: 1, Total: 3}) {
		t.Errorf("%+v", counts)
	}
	got := must(open(t, dir).Search(t.Context(), Request{Query: "ev"})).Hits[0].Score
	if want := math.Log(1+2.5/1.5) * 2 / (2 + 1.2*(0.25+0.75*3/(4.0/3))); math.Abs(got-want) > 1e-9 {
		t.Errorf("score %v, want %v", got, want)
	}
}

func TestRefusedSearches(t *testing.T) {
	dir := t.TempDir()
	write(dir, "")
	x := open(t, dir)
	if got := ids(x, Request{Query: "kitpa", Suggest: true}); got != "" {
		t.Error(got)
	}
	if _, err := x.Search(t.Context(), Request{Query: strings.Repeat("a", MaxQuery+1)}); !errors.Is(err, ErrQueryTooLong) {
		t.Error(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := x.Search(ctx, Request{Query: "ev"}); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
	x.Close()
	if _, err := x.Search(t.Context(), Request{Query: "ev"}); err == nil {
		t.Error("a closed index answered")
	}
}

func TestSnippets(t *testing.T) {
	a, _, err := newAnalyzer(Hybrid, engine.Config{})
	q := parse(must(a, err), "kitap ağaç", nil)
	filler := strings.Repeat("çok güzel ", 40)
	s := q.snippet(a, "kitap kitap kitap "+filler+"ağaçtaki kitabı "+filler)
	if len(s.Matches) != 2 || !s.MoreBefore || !s.MoreAfter || s.Text[s.Matches[1].Start:s.Matches[1].End] != "kitabı" {
		t.Errorf("%+v", s)
	}
	pieces := rapid.SampledFrom([]string{" kitabı ", "ağaç", " ", "\n", "…", "\u3000", filler, strings.Repeat("ğ", 200), strings.Repeat(" ", 300)})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(pieces).Draw(t, "text"), "")
		s := q.snippet(a, text)
		if !utf8.ValidString(s.Text) || !strings.Contains(text, s.Text) || len(s.Text) > snippetBytes+utf8.UTFMax ||
			strings.Contains(text, " kitabı ") && len(s.Matches) == 0 {
			t.Fatalf("%+v", s)
		}
		end := 0
		for _, m := range s.Matches {
			if m.Start < end || m.End <= m.Start || !utf8.ValidString(s.Text[m.Start:m.End]) {
				t.Fatalf("%+v", s)
			}
			end = m.End
		}
	})
}
