package normalize

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// A letterModel gives the probability of a letter after the four before it, as
// counted in the frequency list. It puts diacritics on words that no list has.
type letterModel struct {
	counts []uint16 // by the hash of some letters, and of the next one or of any
}

const (
	history    = 4
	letterBits = 6
	tableBits  = 21
	edge       = space      // before and after a word
	anyLetter  = apostrophe // counts a history whatever follows
	start      = edge | edge<<letterBits | edge<<(2*letterBits) | edge<<(3*letterBits)
)

// slot keeps the counts after one history together, so that they share cache lines.
func slot(before uint32, length int, letter uint8) uint32 {
	const golden = 0x9e3779b1
	kept := before&(1<<(length*letterBits)-1) | 1<<(length*letterBits)
	return (kept*golden>>(32-tableBits) + uint32(letter)) % (1 << tableBits)
}

func newLetterModel(forms []form) *letterModel {
	m := &letterModel{counts: make([]uint16, 1<<tableBits)}
	for _, f := range forms[1:] {
		if strings.IndexByte(f.key, apostrophe) >= 0 {
			continue
		}
		before := uint32(start)
		for _, letter := range append([]byte(f.key), edge) {
			for length := 1; length <= history; length++ {
				all := &m.counts[slot(before, length, anyLetter)]
				if *all < math.MaxUint16 {
					*all++
					m.counts[slot(before, length, letter)]++
				}
			}
			before = before<<letterBits | uint32(letter)
		}
	}
	return m
}

// probability smooths the counts after each history with those after a shorter one.
func (m *letterModel) probability(before uint32, letter uint8) float64 {
	const smoothing = 12
	p := 1.0 / edge
	for length := 1; length <= history; length++ {
		seen, all := m.counts[slot(before, length, letter)], m.counts[slot(before, length, anyLetter)]
		p = (float64(min(seen, all)) + float64(smoothing*p)) / (float64(all) + smoothing)
	}
	return p
}

// restore returns the likeliest spelling of a key that may be Turkish or foreign.
func (m *letterModel) restore(a *alphabet, key string, loose uint64) string {
	const beam, changed = 6, 0.25
	type path struct {
		before  uint32
		twinned uint64
		p       float64
	}
	var buffers [2][2 * beam]path
	paths, next := append(buffers[0][:0], path{before: start, p: 1}), buffers[1][:0]
	for i, letter := range append([]byte(key), edge) {
		for _, p := range paths {
			next = append(next, path{p.before<<letterBits | uint32(letter), p.twinned, p.p * m.probability(p.before, letter)})
			if loose>>i&1 != 0 {
				twin := a.twin(letter)
				next = append(next, path{p.before<<letterBits | uint32(twin), p.twinned | 1<<i, p.p * changed * m.probability(p.before, twin)})
			}
		}
		slices.SortStableFunc(next, func(a, b path) int { return cmp.Compare(b.p, a.p) })
		paths, next = next[:min(len(next), beam)], paths[:0]
	}
	restored := []byte(key)
	for i := range restored {
		if paths[0].twinned>>i&1 != 0 {
			restored[i] = a.twin(restored[i])
		}
	}
	return string(restored)
}
