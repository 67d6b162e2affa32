package turkish_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/lang/grammar"
)

// inflect takes a random walk through the grammar. It fails at a dead end.
func (l *language) inflect(r *rand.Rand, stem grammar.Stem) (form string, ok bool) {
	const mostSteps = 16
	form, at, tag := stem.Text, stem.Start, grammar.Tag{}
	for range mostSteps {
		edges := at.State.Edges
		if at.State.Final && at.Sound.CanEnd() && (len(edges) == 0 || r.IntN(3) == 0) {
			return form, true
		}
		for _, i := range r.Perm(len(edges)) {
			spellings := l.Spell(&edges[i], at.Sound)
			if len(spellings) == 0 {
				continue
			}
			s := spellings[r.IntN(len(spellings))]
			if next, affordable := tag.Then(&edges[i], s, utf8.RuneCountInString(form[len(stem.Text):])); affordable {
				form, at, tag = form+s.Text, grammar.Start{State: edges[i].Next, Sound: s.Sound}, next
				break
			}
		}
	}
	return "", false
}

func TestGeneratedFormsHaveTheirRoot(t *testing.T) { inBoth(t, checkGeneratedFormsHaveTheirRoot) }

func checkGeneratedFormsHaveTheirRoot(t *testing.T, c grammar.Convention) {
	l, reader, r := load(t, c), newReader(t, c), rand.New(rand.NewPCG(1, 1))
	forms, faults := 0, 0
	for _, e := range l.entries {
		stems, err := l.Stems(e)
		if err != nil {
			t.Fatal(err)
		}
		for _, stem := range stems {
			form, ok := l.inflect(r, stem)
			if !ok {
				continue
			}
			// A strict root is meant only where its circumflex is typed.
			if hat := strings.IndexAny(e.Lemma, "âîû"); e.Has("strict") && hat >= 0 {
				rest, ok := strings.CutPrefix(form, l.Plain(e.Lemma[:hat+len("â")]))
				if !ok {
					continue
				}
				form = e.Lemma[:hat+len("â")] + rest
			}
			forms++
			// An apostrophe before suffixes ends the root, even inside a headword such as allah'tan.
			name, _, _ := strings.Cut(e.Lemma, "'")
			if !slices.ContainsFunc(reader.Matches([]byte(form)), func(m rank.Match) bool {
				lemma := string(rank.AppendLemma(nil, reader.Image, m.ID, []byte(form)))
				// A longer headword may take the form from its root: ahenksiz from ahenk.
				longer := c == grammar.Headword && int(m.Length) > len(reader.Image.AppendKey(nil, stem.Text))
				return m.Flags&rank.Unknown == 0 && (longer || lemma == headword(e) && m.POS == e.POS || lemma == name && name != e.Lemma)
			}) {
				t.Errorf("%s comes from %v, but is not read so", form, e)
				if faults++; faults == 20 {
					t.FailNow()
				}
			}
		}
	}
	if forms < len(l.entries)/2 {
		t.Errorf("%d roots gave only %d forms", len(l.entries), forms)
	}
}
