package automaton

import (
	"iter"
	"math/bits"
)

// Spellings yields the stems of a lemma with their keys. It searches the whole trie.
func (m *Image) Spellings(lemma uint32) iter.Seq2[[]uint8, *Stem] {
	return func(yield func([]uint8, *Stem) bool) {
		for key, stem := range m.AllSpellings() {
			if stem.Lemma == lemma && !yield(key, stem) {
				return
			}
		}
	}
}

// AllSpellings yields every stem with its key, which is reused.
func (m *Image) AllSpellings() iter.Seq2[[]uint8, *Stem] {
	return func(yield func([]uint8, *Stem) bool) {
		const longest = 96
		var visit func(node Node, key []uint8) bool
		visit = func(node Node, key []uint8) bool {
			for s := m.Payload(node); s != 0; s++ {
				if !yield(key, &m.Stems[s]) {
					return false
				} else if m.Stems[s].Info&StemLast != 0 {
					break
				}
			}
			for rest := m.Nodes[node]; rest != 0 && len(key) < longest; rest &= rest - 1 {
				letter := uint8(bits.TrailingZeros32(rest))
				if !visit(m.Step(node, letter), append(key, letter)) {
					return false
				}
			}
			return true
		}
		visit(m.Roots.Stems, make([]uint8, 0, longest))
	}
}

// Spell reverses AppendKey, but for circumflexes and characters from U+8000 on.
func (m *Image) Spell(key []uint8) string {
	var word []rune
	for len(key) > 0 {
		if len(key) >= EscapeLen && key[0] == EscapeFirst && key[1] == EscapeSecond {
			word, key = append(word, rune(key[2])<<(2*letterBits)|rune(key[3])<<letterBits|rune(key[4])), key[EscapeLen:]
		} else {
			word, key = append(word, rune(m.Letters[key[0]&LetterMask].Rune)), key[1:]
		}
	}
	return string(word)
}
