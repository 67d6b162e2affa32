package rank

import (
	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
)

// SpellsNumbers reports whether the root of a match of the current word is numerals
// written as one word, as ikibinüç is. No list can have them all.
func (r *Reader) SpellsNumbers(m *Match) bool {
	var reached [maxKey + 1]bool
	reached[0] = true
	for from := range int(m.Length) {
		node := r.Image.Roots.Stems
		for to := from; reached[from] && to < int(m.Length) && node != 0; to++ {
			node = r.Image.Step(node, r.key[to])
			reached[to+1] = reached[to+1] || endsNumeral(r.Image, node)
		}
	}
	return m.Length > 0 && reached[m.Length]
}

func endsNumeral(m *automaton.Image, node automaton.Node) bool {
	for s := m.Payload(node); s != 0; s++ {
		if m.Stems[s].POS() == lexicon.Num {
			return true
		} else if m.Stems[s].Info&automaton.StemLast != 0 {
			break
		}
	}
	return false
}
