package rank

import "github.com/govde-nlp/govde/internal/lang/automaton"

// Feature is the hash of a feature's template and of its two values.
type Feature = uint32

// Pair is a feature that is not hashed yet, so that a model can hash many at once.
type Pair struct{ a, b uint32 }

// The multipliers of the hashes. Stored models depend on them.
//
//kernel:export
const (
	goldenRatio = 0x9e3779b1
	firstMixer  = 0x85ebca6b
	secondMixer = 0xc2b2ae35
)

// Pair returns the template's feature for two values, not hashed yet.
func (t Template) Pair(a, b uint32) Pair { return Pair{a + uint32(t)*goldenRatio, b} }

// Values returns the two values of one of the template's pairs.
func (t Template) Values(p Pair) [2]uint32 { return [2]uint32{p.a - uint32(t)*goldenRatio, p.b} }

// Feature hashes a pair.
func (p Pair) Feature() Feature {
	h := p.a * firstMixer
	h = (h ^ h>>15 + p.b) * secondMixer
	return h ^ h>>16
}

// Of returns the template's feature for two values.
func (t Template) Of(a, b uint32) Feature { return t.Pair(a, b).Feature() }

// hashEnding extends the hash of a word's end by the letters before it. Letters
// that harmony exchanges count as one.
func (r *Reader) hashEnding(hash uint32, letters []uint8) uint32 {
	for i := len(letters) - 1; i >= 0; i-- {
		hash = hash*automaton.HashPrime + uint32(r.Image.Letters[letters[i]&automaton.LetterMask].Abstract) + 1
	}
	return hash
}

func bit(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}
