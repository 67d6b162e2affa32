package grammar

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/govde-nlp/govde/internal/lang/lexicon"
)

// Rules are either refused, with the file's name, or split words into their own letters.
func FuzzParse(f *testing.F) {
	f.Add(toySounds, toySuffixes, "kap voicing", "larya")
	f.Add(toySounds+"class hard p k\nassimilate D d t hard\nsoften K k g\n", toySuffixes+"  Pl DAK Noun\nderive With adj ADJ _\n", "ekep drop double +e>End", "e")
	f.Add(toySounds, toySuffixes+toyHeadwords, "kap", "lakya")
	f.Add(toySounds, toySuffixes+toyHeadwords, "kap", "lar")
	f.Fuzz(func(t *testing.T, sounds, suffixes, root, rest string) {
		g, err := Parse(sounds, suffixes, []Convention{Treebank, Headword}[len(rest)%2])
		if err != nil {
			if !strings.HasPrefix(err.Error(), "sounds.txt:") && !strings.HasPrefix(err.Error(), "suffixes.txt:") {
				t.Fatalf("%q does not say where", err)
			}
			return
		}
		fields := strings.Fields(root)
		if len(fields) == 0 {
			return
		}
		stems, _ := g.Stems(lexicon.Entry{Lemma: fields[0], POS: lexicon.Noun, Flags: fields[1:]})
		rest = rest[:min(len(rest), 8)] // an ambiguous grammar takes exponential time
		splitter := g.NewSplitter()
		for _, stem := range stems {
			var chains, remembered []string
			g.Split(stem.Start, rest, func(chain []Morpheme, tag Tag) bool {
				chains = append(chains, fmt.Sprint(chain, tag))
				joined := ""
				for _, m := range chain {
					joined += m.Text
				}
				if joined != rest {
					t.Fatalf("%q is split into %v", rest, chain)
				}
				return true
			})
			splitter.Split(stem.Start, rest, func(chain []Morpheme, tag Tag) bool {
				remembered = append(remembered, fmt.Sprint(chain, tag))
				return true
			})
			if !slices.Equal(remembered, chains) {
				t.Fatalf("a Splitter splits %q into %v, want %v", rest, remembered, chains)
			}
		}
	})
}
