package rank

import (
	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
)

// Template says what a feature looks at. Stored models depend on the numbers,
// and on the hash of a Pair.
type Template uint32

// The templates that look at a word by itself.
const (
	Root        Template = iota + 1 // lemma, part of speech
	Ending                          // suffixes as spelled, part of speech
	EndingSize                      // their length, part of speech
	Form                            // lemma, suffixes as spelled
	RootShape                       // lemma, part of speech, shape
	StemShape                       // shape, part of speech, flags, apostrophe, whether there are suffixes
	Competition                     // the headword's origin, and that of the longest stem
	Lemma                           // lemma
	Chain                           // tag, part of speech
	Derivation                      // first derivation, the longest stem's origin
	RootDerived                     // lemma, first derivation
	RootRole                        // lemma, part of speech, role
	Rarity                          // the tag's cost
	Doubt                           // for a reading with flags: the shape, the root's length, the suffixes' length
	Tail                            // the last letters of an unknown root
)

// How many features a match has, and how many each of its tags adds.
const (
	MatchFeatures = 9
	TagFeatures   = 5
)

// Doubts lists the features of a match that tell an unknown word from others.
var Doubts = []int{5, 6, 8}

// Pair is a feature that is not hashed yet, so that a model can hash many at once.
type Pair struct{ a, b uint32 }

func (t Template) pair(a, b uint32) Pair { return Pair{a + uint32(t)*0x9e3779b1, b} }

// Feature hashes a pair.
func (p Pair) Feature() Feature {
	h := p.a * 0x85ebca6b
	h = (h ^ h>>15 + p.b) * 0xc2b2ae35
	return h ^ h>>16
}

// Of returns the feature of two hashes or small numbers.
func (t Template) Of(a, b uint32) Feature { return t.pair(a, b).Feature() }

func bit(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}

// rival describes the longest stem, if it is longer than m's. A shorter
// reading often only takes that headword apart: önem-li beside önemli.
func (r *Reader) rival(m *Match) uint32 {
	longest := &r.matches[0]
	if longest.Length <= m.Length {
		return 0
	}
	return 1 | bit(longest.POS == lexicon.Propn)<<1 | bit(longest.Ending == 0)<<2 | uint32(longest.Origin)<<3
}

// AgainstHeadword returns the features of readings that use a derivation where a
// longer headword, not a name, fits too.
func AgainstHeadword(derivation uint32, image *automaton.Image) []Feature {
	var origins [256]bool
	for _, s := range image.Stems {
		origins[s.Origin()] = true
	}
	var features []Feature
	for origin, used := range origins {
		for bare := uint32(0); used && bare < 2; bare++ {
			features = append(features, Derivation.Of(derivation, 1|bare<<2|uint32(origin)<<3))
		}
	}
	return features
}

// doubt describes a match that is not the dictionary's for the word as typed.
func (r *Reader) doubt(m *Match) uint32 {
	if m.Flags == 0 {
		return 0
	}
	return uint32(min(int(m.Length), 7) | min(r.n-int(m.Length), 6)<<4)
}

// competition looks at what the headword was derived with or, for an unknown
// root, at its last letters: few roots end as suffixes do.
func (r *Reader) competition(m *Match, rival uint32) Pair {
	if m.Flags&Unknown != 0 {
		return Tail.pair(r.hashEnding(1, r.key[max(int(m.Length)-3, 0):m.Length]), 0)
	}
	return Competition.pair(rival, uint32(m.POS)|bit(m.Ending == 0)<<5|uint32(m.Origin)<<6)
}

// AppendFeatures appends, for each match of the current word, its MatchFeatures
// features and then TagFeatures more for each of its tags.
func (r *Reader) AppendFeatures(f []Pair) []Pair {
	shape := uint32(r.shape)
	for i := range r.count {
		m := &r.matches[i]
		pos, bare, verb, rival := uint32(m.POS), bit(m.Ending == 0), bit(m.POS == lexicon.Verb), r.rival(m)
		f = append(f,
			Root.pair(m.Key, pos),
			Ending.pair(m.Ending, pos),
			EndingSize.pair(uint32(min(r.n-int(m.Length), 12)), pos),
			Form.pair(m.Key, m.Ending),
			RootShape.pair(m.Key, pos|bit(r.shape == Lower)<<5),
			StemShape.pair(m.Inner, pos|shape<<5|bare<<7|uint32(m.Flags)<<8),
			r.competition(m, rival),
			Lemma.pair(m.Key, 0),
			Doubt.pair(uint32(m.Flags)|shape<<8, r.doubt(m)))
		for _, tag := range r.Tags(m) {
			t := &r.Image.Tags[tag]
			f = append(f,
				Chain.pair(t.Key, pos),
				Derivation.pair(t.First, rival),
				RootDerived.pair(m.Key, t.First+verb),
				RootRole.pair(m.Key, t.Role+pos),
				Rarity.pair(uint32(t.Cost), verb))
		}
	}
	return f
}
