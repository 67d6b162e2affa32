package rank

import (
	"math/bits"
	"slices"

	"github.com/govde-nlp/govde/internal/lang/automaton"
)

// A spelling is a bit mask of the letters in a key that stand for their twins
// (c for ç, i for ı). The search for spellings keeps a bounded frontier in a
// fixed order, so that every device drops the same paths.
//
//kernel:export
const (
	maxRespelled = 32 // letters
	maxFrontier  = 24
	maxSpellings = 4
)

// twins returns the mask of the letters that may have been typed for others.
func twins(m *automaton.Image, key []uint8) (mask uint32) {
	for i, letter := range key[:min(len(key), maxRespelled)] {
		if l := &m.Letters[letter&automaton.LetterMask]; l.Twin != letter && l.Rune < 0x80 {
			mask |= 1 << i
		}
	}
	return mask
}

func applySpelling(m *automaton.Image, key []uint8, spelling uint32) {
	for ; spelling != 0; spelling &= spelling - 1 {
		letter := &key[bits.TrailingZeros32(spelling)]
		*letter = m.Letters[*letter&automaton.LetterMask].Twin
	}
}

type path struct{ node, spelling uint32 }

type frontier struct {
	paths [maxFrontier]path
	n     int
}

func (f *frontier) add(p path) {
	if p.node != 0 && f.n < maxFrontier && !slices.Contains(f.paths[:f.n], p) {
		f.paths[f.n] = p
		f.n++
	}
}

// respell finds the spellings within loose that make key a word from the given
// node, and returns how many there are.
func respell(m *automaton.Image, from automaton.Node, key []uint8, loose uint32, found *[maxSpellings]uint32) int {
	if len(key) > maxRespelled || loose == 0 {
		return 0
	}
	var frontiers [2]frontier
	now, next := &frontiers[0], &frontiers[1]
	now.add(path{from, 0})
	for i, letter := range key {
		next.n = 0
		for _, p := range now.paths[:now.n] {
			next.add(path{m.Step(p.node, letter), p.spelling})
			if loose>>i&1 != 0 {
				next.add(path{m.Step(p.node, m.Letters[letter&automaton.LetterMask].Twin), p.spelling | 1<<i})
			}
		}
		for _, p := range next.paths[:next.n] {
			if p.node < m.FirstTrieNode {
				continue
			}
			for s := m.Payload(p.node); s != 0; s++ {
				next.add(path{m.Stems[s].Suffixes, p.spelling})
				if m.Stems[s].Info&automaton.StemLast != 0 {
					break
				}
			}
		}
		now, next = next, now
		if now.n == 0 {
			break
		}
	}
	n := 0
	for _, p := range now.paths[:now.n] {
		if p.node < m.FirstTrieNode && m.Payload(p.node) != 0 && p.spelling != 0 && n < maxSpellings && !slices.Contains(found[:n], p.spelling) {
			found[n] = p.spelling
			n++
		}
	}
	return n
}
