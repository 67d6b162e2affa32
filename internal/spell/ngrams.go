package spell

import "github.com/govde-nlp/govde/internal/lang/automaton"

// gramLength is how many letters an n-gram has.
const gramLength = 5

// gramBits is the width of an n-gram's hash.
const gramBits = 20

// gramSet holds the runs of letters that some word has, whatever their diacritics.
// A typed run that no word has must hold a typo, so the search saves an edit for it.
type gramSet [1 << gramBits / 64]uint64

// gram hashes the run that starts a key. A key that is one letter short stands
// for the end of a word.
func gram(m *automaton.Image, key []uint8) (number uint32) {
	for i := range gramLength {
		letter := uint8(automaton.EscapeSecond)
		if i < len(key) {
			letter = min(key[i], m.Letters[key[i]].Twin)
		}
		number = number*letters + uint32(letter)
	}
	const golden = 0x9e3779b1
	return number * golden >> (32 - gramBits)
}

// add puts in every run of a word.
func (g *gramSet) add(m *automaton.Image, key []uint8) {
	for ; len(key) >= gramLength-1; key = key[1:] {
		number := gram(m, key)
		g[number/64] |= 1 << (number % 64)
	}
}

// lacks reports whether key starts with a run that no word has.
func (g *gramSet) lacks(m *automaton.Image, key []uint8) bool {
	if len(key) < gramLength-1 {
		return false
	}
	number := gram(m, key)
	return g[number/64]>>(number%64)&1 == 0
}
