package layouts

import (
	"bytes"
	"math/bits"
	"slices"

	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
)

// The payload of the image's greedy trie; see automaton's greedy.go.
const (
	payloadStop      = 1
	payloadDroppable = 2
	payloadShift     = 2
)

// A node of the radix trie. Headwords are 1 + the lemma's number, or zero.
type node struct {
	key []uint8

	// A voiced key differs only in its last letter, so only that is kept. It
	// depends on the letter before, which changes if the parent was dropped.
	voiced    [2]uint8
	droppable bool
	children  []*node // in the alphabet's order

	// The dictionary has no senses, so the headword stands for its own.
	noun, verb uint32
	infinitive uint32 // 1 for -mak, 2 for -mek
}

func (n *node) headword() uint32 { return max(n.noun, n.verb) }

// newTrie joins the image's runs of letter nodes into radix nodes.
func newTrie(m *automaton.Image) *node {
	root := new(node)
	root.addChildren(m, m.Roots.Greedy, nil)
	return root
}

func (n *node) addChildren(m *automaton.Image, from automaton.Node, above []uint8) {
	for rest := m.Nodes[from]; rest != 0; rest &= rest - 1 {
		letter := uint8(bits.TrailingZeros32(rest))
		at, path := m.Step(from, letter), append(slices.Clip(above), letter)
		for m.Payload(at)&payloadStop == 0 && m.Nodes[at] != 0 {
			letter = uint8(bits.TrailingZeros32(m.Nodes[at]))
			at, path = m.Step(at, letter), append(path, letter)
		}
		child, last := &node{key: path[len(above):]}, len(path)-1
		soft := voice(m, path[:last], letter)
		child.voiced = [2]uint8{soft, soft}
		if len(child.key) == 1 {
			child.droppable = m.Payload(at)&payloadDroppable != 0
			if n.droppable {
				child.voiced[1] = voice(m, path[:last-1], letter)
			}
		}
		if headword := m.Payload(at) >> payloadShift; headword != 0 {
			child.setSenses(m, headword, path)
		}
		child.addChildren(m, at, path)
		n.children = append(n.children, child)
	}
}

// voice returns the voiced form of a letter, given those before it.
func voice(m *automaton.Image, before []uint8, letter uint8) uint8 {
	if m.Letters[letter].Rune == 'k' && len(before) > 0 && m.Letters[before[len(before)-1]].Rune == 'n' {
		return m.AppendKey(nil, "g")[0]
	}
	return m.Letters[letter].Voiced
}

func (n *node) setSenses(m *automaton.Image, headword uint32, path []uint8) {
	for _, s := range m.StemsOf(m.Lemma(headword - 1)) {
		if s.Lemma == headword-1 && s.POS() == lexicon.Verb {
			n.verb = headword
		} else if s.Lemma == headword-1 {
			n.noun = headword
		}
	}
	if n.verb == 0 {
		n.noun = headword
		return
	}
	for _, letter := range path {
		switch m.Letters[letter].Rune {
		case 'a', 'ı', 'o', 'u':
			n.infinitive = 1
		case 'e', 'i', 'ö', 'ü':
			n.infinitive = 2
		}
	}
}

// walk returns the last headword on the way down or, with the bit rank.Outside,
// how many letters matched. The kernels give the same.
func (n *node) walk(word []uint8) rank.ID {
	var at int
	var best uint32
	for at < len(word) {
		next := n.child(word[at:], 0)
		if next == nil {
			if i := slices.IndexFunc(n.children, func(c *node) bool { return c.droppable }); i >= 0 {
				next = n.children[i].child(word[at:], 1)
			}
		}
		if next == nil {
			break
		}
		n, at = next, at+len(next.key)
		if headword := n.headword(); headword != 0 {
			best = headword
		}
	}
	if best == 0 {
		return rank.Outside | rank.ID(at)
	}
	return rank.ID(best - 1)
}

// child returns the child whose key starts rest, or else the shortest whose voiced key does.
func (n *node) child(rest []uint8, dropped int) (voiced *node) {
	for _, c := range n.children {
		last := len(c.key) - 1
		if last >= len(rest) || last > 0 && (c.key[0] != rest[0] || !bytes.Equal(c.key[:last], rest[:last])) {
			continue
		}
		if rest[last] == c.key[last] {
			return c
		}
		if rest[last] == c.voiced[dropped] && (voiced == nil || len(c.key) < len(voiced.key)) {
			voiced = c
		}
	}
	return voiced
}
