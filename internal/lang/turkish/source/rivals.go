package source

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/govde-nlp/govde/internal/lang/grammar"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
)

// A word that is this much rarer than its look-alike, in hundredths of a power of
// ten, could not win even among neighbours that are typed in ASCII.
const hopeless = 120

// markRivalled flags the roots that have a form which is also a common word typed
// without its Turkish letters: ur for urun, and sinir for sınır. Respelling every
// word would be slow, so the reader does it only for these.
func markRivalled(g *grammar.Grammar, entries []lexicon.Entry, frequencies string) error {
	type start struct {
		entry int
		grammar.Start
	}
	stems := map[string][]start{}
	for i, e := range entries {
		spellings, err := g.Stems(e)
		if err != nil {
			return err
		}
		for _, s := range spellings {
			stems[s.Text] = append(stems[s.Text], start{i, s.Start})
		}
	}
	rarities := map[string]int{}
	for _, f := range lexicon.Lines(frequencies) {
		for _, form := range f[1:] {
			rarities[form], _ = strconv.Atoi(f[0])
		}
	}
	var pairs []string
	for ascii, native := range g.ASCII {
		pairs = append(pairs, string(native), string(ascii))
	}
	toASCII := strings.NewReplacer(pairs...)
	for form, rarity := range rarities {
		typed := toASCII.Replace(form)
		if typed == form || rarity-cmp.Or(rarities[typed], rarity) > hopeless {
			continue
		}
		for end := range len(typed) + 1 {
			for _, s := range stems[typed[:end]] {
				e := &entries[s.entry]
				g.Split(s.Start, typed[end:], func(_ []grammar.Morpheme, tag grammar.Tag) bool {
					if tag.Cost == 0 && !e.Has("rivalled") {
						e.Flags = append(slices.Clip(e.Flags), "rivalled")
					}
					return true
				})
			}
		}
	}
	return nil
}
