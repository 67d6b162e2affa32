package rank

import (
	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
)

// Training moves the weights of these features by hand, where treebanks cannot teach them.

// AgainstHeadword returns the features of readings that use a derivation where a
// longer headword, not a name, fits too.
func AgainstHeadword(derivation uint32, image *automaton.Image) []Feature {
	var origins [256]bool
	for _, s := range image.Stems {
		origins[s.Origin()] = true
	}
	var features []Feature
	for origin, used := range origins {
		if rival := rivalExists | uint32(origin)<<rivalOriginShift; used {
			features = append(features, Derivation.Of(derivation, rival), Derivation.Of(derivation, rival|rivalIsBare))
		}
	}
	return features
}

// LoneName returns the features of a whole name, listed or not, that has its capital
// inside a sentence and no capitalized neighbour.
func LoneName() (features []Feature) {
	for _, flags := range []Flags{0, Unknown} {
		for second := range uint32(2) {
			features = append(features, Capitals.Of(uint32(lexicon.Propn)|uint32(flags)<<flagsShift, uint32(Title)|second<<secondWordShift))
		}
	}
	return features
}

// UnknownTail returns the feature of an unknown root that ends in these three letters.
func (r *Reader) UnknownTail(letters string) Feature {
	return GuessTail.Of(r.hashEnding(1, r.Image.AppendKey(nil, letters)), 0)
}
