package morph

import (
	"maps"
	"slices"
	"strings"

	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/lang/grammar"
)

// maxChains is how many chains one tag of one match may stand for. Only words
// that repeat -ki many times have more, and lose their dearest.
const maxChains = 32

type chain struct {
	suffixes []grammar.Morpheme
	cost     uint8
}

// chainsByTag holds chains under the name of their tag, the cheaper first.
type chainsByTag map[string][]chain

var noSuffixes = []chain{{}}

// of returns a tag's chains; a bare unknown word has the empty one.
func (c chainsByTag) of(tag string) []chain {
	if len(c[tag]) == 0 {
		return noSuffixes
	}
	return c[tag]
}

// A chainer finds chains with one way to split.
type chainer struct {
	language *Language
	splitAt  func(grammar.Start, string, func([]grammar.Morpheme, grammar.Tag) bool)
}

// chains returns the chains that spell the rest of the reader's word after a
// match. The work is bounded because the reader's words and a chain's cost are.
func (l *chainer) chains(reader *rank.Reader, m *rank.Match) chainsByTag {
	found := chainsByTag{}
	before, after, apostrophe := reader.Rest(m)
	switch {
	case m.Node == 0:
	case apostrophe && before == "":
		l.split(found, l.language.name, nil, after)
	case m.Flags&rank.Unknown != 0:
		l.split(found, l.language.guess, nil, before+after)
	default:
		state, sound := reader.Image.StartOf(&reader.Image.Stems[m.Stem])
		start := []grammar.Start{{State: l.language.states[state], Sound: sound}}
		l.split(found, start, nil, before+after)
		if apostrophe {
			found.preferBreakAt(len(before))
		}
		if apostrophe && m.Spelling != 0 {
			return l.splitApart(found, start[0], before, after)
		}
	}
	return found
}

// preferBreakAt drops the chains in which a suffix straddles an offset, where
// their tag has others.
func (c chainsByTag) preferBreakAt(offset int) {
	straddles := func(c chain) bool {
		at := 0
		for i := 0; at < offset; i++ {
			at += len(c.suffixes[i].Text)
		}
		return at > offset
	}
	for tag, chains := range c {
		if kept := slices.DeleteFunc(slices.Clone(chains), straddles); len(kept) > 0 {
			c[tag] = kept
		}
	}
}

// splitApart serves a word that was respelled before its apostrophe, whose tags
// the reader takes from what follows alone. Each gets the whole chains that end
// as it does, or else the two sides read separately.
func (l *chainer) splitApart(whole chainsByTag, start grammar.Start, before, after string) chainsByTag {
	apart := chainsByTag{}
	l.language.grammar.Split(start, before, func(inner []grammar.Morpheme, _ grammar.Tag) bool {
		l.split(apart, l.language.name, inner, after)
		return true
	})
	for tag := range apart {
		for _, name := range slices.Sorted(maps.Keys(whole)) {
			if strings.HasSuffix(name, tag) {
				apart[tag] = whole[name]
				break
			}
		}
	}
	return apart
}

// split adds the chains that spell rest from any of the starts, each behind prefix.
func (l *chainer) split(found chainsByTag, starts []grammar.Start, prefix []grammar.Morpheme, rest string) {
	for _, start := range starts {
		l.splitAt(start, rest, func(suffixes []grammar.Morpheme, tag grammar.Tag) bool {
			name, c := tag.Name(), chain{slices.Concat(prefix, suffixes), tag.Cost}
			chains, at := found[name], 0
			for ; at < len(chains) && chains[at].cost <= c.cost; at++ {
				if slices.Equal(chains[at].suffixes, c.suffixes) {
					return true
				}
			}
			found[name] = slices.Insert(chains, at, c)[:min(len(chains)+1, maxChains)]
			return true
		})
	}
}
