package automaton

import "math/bits"

// The greedy walk of Civriz (2011) runs on a radix trie of the headwords. Here
// a radix node is a run of letter nodes, of which the last has GreedyStop.
// Above the flags, a payload holds 1 + the number of the lemma that ends there.
//
//kernel:export
const (
	GreedyStop      = 1
	GreedyDroppable = 2 // the vowel of burun that burnum lacks
	GreedyShift     = 2
)

// The letters of the one voicing rule that looks back: nk becomes ng. It is in the code
// because the walk is the published one, and stays fixed as a baseline.
//
//kernel:export
const (
	LetterG = 7
	LetterK = 13
	LetterN = 16
)

type headword struct {
	lemma        uint32
	drop, strict bool
}

func greedyPayload(depth int, here, below []keyed[headword]) uint32 {
	var payload uint32
	for i, h := range here {
		if i == 0 || !h.value.strict {
			payload = (h.value.lemma+1)<<GreedyShift | GreedyStop
		}
	}
	if len(below) == 0 || below[0].key[depth] != below[len(below)-1].key[depth] {
		payload |= GreedyStop
	}
	// A droppable vowel is the last letter but one, and a radix node of its own.
	for _, h := range below {
		if h.value.drop && len(h.key) == depth+1 {
			payload |= GreedyStop | GreedyDroppable
		} else if h.value.drop && len(h.key) == depth+2 {
			payload |= GreedyStop
		}
	}
	return payload
}

// Greedy returns the last headword on the published walk over key; if it met
// none, found is false and walked is the number of letters that it matched.
func (m *Image) Greedy(key []uint8) (lemma uint32, found bool, walked int) {
	for node := m.Roots.Greedy; walked < len(key); {
		next, end := m.greedyChild(node, key, walked)
		for rest := m.Nodes[node]; next == 0 && rest != 0; rest &= rest - 1 {
			if vowel := m.Step(node, uint8(bits.TrailingZeros32(rest))); m.Payload(vowel)&GreedyDroppable != 0 {
				next, end = m.greedyChild(vowel, key, walked)
				break
			}
		}
		if next == 0 {
			break
		}
		node, walked = next, end
		if id := m.Payload(node) >> GreedyShift; id != 0 {
			lemma, found = id-1, true
		}
	}
	return lemma, found, walked
}

// greedyChild returns the radix child whose key, or else whose voiced key,
// stands at key[at:], and where that ends.
func (m *Image) greedyChild(node Node, key []uint8, at int) (Node, int) {
	var voiced Node
	var voicedEnd int
	for i := at; i < len(key); i++ {
		for rest := m.Nodes[node]; voiced == 0 && rest != 0; rest &= rest - 1 {
			letter := uint8(bits.TrailingZeros32(rest))
			soft := m.Letters[letter].Voiced
			if letter == LetterK && i > 0 && key[i-1] == LetterN {
				soft = LetterG
			}
			if soft == key[i] && soft != letter && m.Payload(m.Step(node, letter))&GreedyStop != 0 {
				voiced, voicedEnd = m.Step(node, letter), i+1
			}
		}
		node = m.Step(node, key[i])
		if node == 0 {
			break
		}
		if m.Payload(node)&GreedyStop != 0 {
			return node, i + 1
		}
	}
	return voiced, voicedEnd
}
