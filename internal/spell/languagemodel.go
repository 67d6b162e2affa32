package spell

import (
	"math"
	"math/bits"

	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
	"github.com/govde-nlp/govde/internal/lang/turkish"
)

// languageModel says how common a word is: by the frequency list if it is in
// that, and otherwise by its root and its suffixes, as counted in the list.
type languageModel struct {
	image   *automaton.Image
	forms   map[uint32]uint8 // their costs by the hash of the key; a rare collision only misjudges a word
	roots   []uint8          // their costs by lemma, for verbs and then for others
	endings endingModel
	grams   gramSet // of the listed forms

	// These look ahead along each edge, so that the search need not visit a node to
	// drop it. They are indexed as the edge's target is in Image.Nodes.
	follows   []letterSet // the letters that can come next, and mayEnd
	leastRoot []uint8     // in the trie, the cost of the commonest root that lies ahead
}

// mayEnd stands in a set of next letters for the end of the word. It shares the
// bit of a rare letter, which at worst lets the search take a needless step.
const mayEnd letterSet = 1 << automaton.EscapeSecond

const (
	unlistedForm cost = 143 // a form that the list lacks costs at least this
	unlistedRoot cost = 166
	userRoot     cost = 104 // a word that a user lists is common in their texts
	rankedForm   cost = 105 // ranking is slow, so only forms commoner than this are ranked
	listedGain   cost = 50  // a listed form is at most this much cheaper than its parts
)

// costOf converts a rarity of turkish.Forms.
func costOf(rarity int) cost { return cost(float64(rarity) * math.Ln10 / 10) }

func costOfShare(share float64) cost { return cost(0.5 - 10*math.Log(share)) }

func shareOf(c cost) float32 { return float32(math.Exp(-float64(c) / 10)) }

func rootIndex(id uint32, pos lexicon.POS) (root, class int) {
	if pos != lexicon.Verb {
		class = 1
	}
	return wordClasses*int(id) + class, class
}

func countForms(image *automaton.Image, model *rank.Model) *languageModel {
	l := &languageModel{image: image, forms: make(map[uint32]uint8, 1<<16), roots: make([]uint8, wordClasses*image.NumLemmas())}
	shares := make([]float32, len(l.roots))
	reader := rank.Reader{Image: image, Model: model}
	endings := newEndingCounter()
	var word, ending []byte
	for form, rarity := range turkish.Forms() {
		word = append(word[:0], form...)
		c := costOf(rarity)
		var m *rank.Match
		if c < rankedForm {
			m = rankedMatch(&reader, word)
		} else {
			m = commonestMatch(&reader, word, shares)
		}
		key, _, _ := reader.Key()
		if _, seen := l.listed(key); !seen {
			l.forms[automaton.Hash(key)] = uint8(c)
		}
		if m == nil {
			continue
		}
		l.grams.add(image, key)
		root, class := rootIndex(uint32(m.ID), m.POS)
		shares[root] += shareOf(c)
		ending = ending[:0]
		for _, letter := range key[m.Length:] {
			ending = append(ending, image.Letters[letter].Abstract)
		}
		endings.add(class, ending)
	}
	for i := range image.Stems {
		if s := &image.Stems[i]; s.Info&automaton.StemUser != 0 {
			root, _ := rootIndex(s.Lemma, s.POS())
			shares[root] = max(shares[root], shareOf(userRoot))
		}
	}
	for i, share := range shares {
		l.roots[i] = uint8(unlistedRoot)
		if share > 0 {
			l.roots[i] = uint8(costOfShare(float64(share)))
		}
	}
	l.endings = endings.model()
	l.lookAhead()
	return l
}

// rankedMatch returns the best reading of a word as it is spelled.
func rankedMatch(reader *rank.Reader, word []byte) *rank.Match {
	for _, r := range reader.Readings(word) {
		if r.Match.Flags == 0 {
			return r.Match
		}
	}
	return nil
}

// commonestMatch returns the reading of a word as it is spelled whose root has the
// greatest share so far, or else the longest.
func commonestMatch(reader *rank.Reader, word []byte, shares []float32) (best *rank.Match) {
	most := float32(-1)
	matches := reader.Matches(word)
	for i := range matches {
		m := &matches[i]
		if m.Flags != 0 {
			continue
		}
		if root, _ := rootIndex(uint32(m.ID), m.POS); shares[root] > most {
			best, most = m, shares[root]
		}
	}
	return best
}

// lookAhead fills in follows and leastRoot.
func (l *languageModel) lookAhead() {
	m := l.image
	l.follows, l.leastRoot = make([]letterSet, m.Roots.Greedy), make([]uint8, m.Roots.Greedy)
	for node := automaton.Node(0); node < m.FirstTrieNode; {
		first, end := l.edges(node)
		for edge := first; edge < end; edge++ {
			l.follows[edge] = l.afterSuffix(m.Nodes[edge])
		}
		node = end
	}
	l.lookBelow(m.Roots.Stems, 2*maxLetters)
}

// edges returns where a node's targets lie in Image.Nodes.
func (l *languageModel) edges(node automaton.Node) (first, end uint32) {
	return node + 2, node + 2 + uint32(bits.OnesCount32(l.image.Nodes[node]))
}

// afterSuffix returns what can come next at a node of the suffix automaton.
func (l *languageModel) afterSuffix(node automaton.Node) letterSet {
	next := letterSet(l.image.Nodes[node])
	if l.image.Payload(node) != 0 {
		next |= mayEnd
	}
	return next
}

// lookBelow fills in the edges below a node of the trie, to a depth, and returns
// the values for the edge that leads to it.
func (l *languageModel) lookBelow(node automaton.Node, depth int) (follows letterSet, leastRoot uint8) {
	m := l.image
	follows, leastRoot = letterSet(m.Nodes[node]), math.MaxUint8
	for number := m.Payload(node); number != 0; number++ {
		stem := &m.Stems[number]
		follows |= l.afterSuffix(stem.Suffixes)
		leastRoot = min(leastRoot, uint8(l.root(stem)))
		if stem.Info&automaton.StemLast != 0 {
			break
		}
	}
	for edge, end := l.edges(node); edge < end && depth > 0; edge++ {
		l.follows[edge], l.leastRoot[edge] = l.lookBelow(m.Nodes[edge], depth-1)
		leastRoot = min(leastRoot, l.leastRoot[edge])
	}
	return follows, leastRoot
}

// root returns the cost of a root with any suffixes.
func (l *languageModel) root(stem *automaton.Stem) cost {
	root, _ := rootIndex(stem.Lemma, stem.POS())
	return cost(l.roots[root])
}

// listed returns the cost of a word in the frequency list.
func (l *languageModel) listed(key []uint8) (_ cost, ok bool) {
	c, ok := l.forms[automaton.Hash(key)]
	return cost(c), ok
}

// leastWord returns the least that a word can cost, given the cost of its root and
// that of its parts: the root and the letters of its ending so far.
func leastWord(root, parts cost) cost {
	if least := max(root, parts-listedGain); least < unlistedForm {
		return least
	}
	return parts
}

// of returns the cost of the word key, given those of its root and of its parts, and
// whether the list has it. A rare root gains nothing by spelling a common word.
func (l *languageModel) of(key []uint8, root, parts cost) (_ cost, listed bool) {
	if least := leastWord(root, parts); least < unlistedForm {
		if c, ok := l.listed(key); ok {
			return max(c, least), true
		}
	}
	return max(parts, (parts+unlistedForm)/2), false
}
