package rank

import (
	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
)

// A guessed root has at least this many letters, and a vowel or a digit.
//
//kernel:export
const minGuess = 3

// An unknown root has no suffixes before an apostrophe, so its Match.Inner says
// instead how it was found.
//
//kernel:export
const (
	innerApostrophe = 1 + iota
	innerAnyHarmony
	innerFittingHarmony
)

// addUnknown adds the word itself, less what follows its apostrophe.
func (r *Reader) addUnknown() {
	match := r.addOutside(r.limit)
	if r.apostrophe > 0 {
		match.Node, match.Inner = r.Image.Walk(r.Image.Name, r.key[r.limit:r.n]), innerApostrophe
		match.POS = lexicon.Propn
	}
	if r.shape == Numeric {
		match.POS = lexicon.Num
	}
}

// addOutside adds a match whose root is the first letters of the key.
func (r *Reader) addOutside(length int) *Match {
	match := &r.matches[r.count]
	r.count++
	*match = Match{
		ID: r.outside(length), Key: automaton.Hash(r.key[:length]), Ending: r.hashEnding(0, r.key[length:r.n]),
		POS: lexicon.Noun, Flags: Unknown, Length: uint8(length),
	}
	if r.shape != Lower {
		match.POS = lexicon.Propn
	}
	if r.stemChars&automaton.CharHat != 0 {
		match.Penalty = hatPenalty
	}
	return match
}

// addGuesses adds each root that leaves a valid chain of suffixes. Any harmony
// will do, since a foreign word's spelling need not show its sound; Inner says
// whether the spelling does explain it.
func (r *Reader) addGuesses() {
	m, key := r.Image, r.key[:r.n]
	var vowel uint8
	for length := r.afterOther; length < r.n && r.count < maxMatches; length++ {
		if length > r.afterOther && m.Letters[key[length-1]&automaton.LetterMask].Vowel != 0 {
			vowel = m.Letters[key[length-1]&automaton.LetterMask].Vowel
		}
		if length < minGuess || vowel == 0 && (r.shape != Numeric || length > r.afterOther || r.n-length < 2) {
			continue
		}
		node, last := m.Walk(m.Guess, key[length:]), key[length-1]&automaton.LetterMask
		if m.Payload(node) == 0 || vowel != 0 && m.Letters[last].Vowel != 0 && m.Letters[key[length]&automaton.LetterMask].Vowel != 0 {
			continue
		}
		match := r.addOutside(length)
		match.Node, match.Flags, match.Inner = node, Unknown|Guess, innerAnyHarmony
		if vowel == 0 {
			// A number takes its suffixes with or without an apostrophe: 1987de.
			match.POS, match.Penalty = lexicon.Num, -hatPenalty
			continue
		}
		if fitting := m.Walk(m.Fitting[(vowel-1)%automaton.MaxHarmonies][last], key[length:]); m.Payload(fitting) != 0 {
			match.Node, match.Inner = fitting, innerFittingHarmony
		}
		if hard := m.Letters[last].Hard; hard != last && m.Letters[key[length]&automaton.LetterMask].Vowel != 0 {
			key[length-1] = hard
			match.ID, match.Key = match.ID|altered, automaton.Hash(key[:length])
			key[length-1] = last
		}
	}
}
