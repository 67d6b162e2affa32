package automaton

import (
	"cmp"
	"slices"

	"github.com/govde-nlp/govde/internal/lang/grammar"
	"github.com/govde-nlp/govde/internal/sys/flat"
)

// numbering gives each distinct value a number, in order of first sight.
type numbering[T comparable] struct {
	values []T
	number map[T]uint32
}

func (n *numbering[T]) of(v T) uint32 {
	i, ok := n.number[v]
	if !ok {
		if n.number == nil {
			n.number = map[T]uint32{}
		}
		i = uint32(len(n.values))
		n.values, n.number[v] = append(n.values, v), i
	}
	return i
}

// setKey sorts a set of numbers and returns it as a map key.
func setKey(set []uint32) string {
	slices.Sort(set)
	return string(flat.Bytes(slices.Compact(set)))
}

func setOf(key string) []uint32 {
	set := make([]uint32, len(key)/4)
	copy(flat.Bytes(set), key)
	return set
}

// item is a state of the nondeterministic automaton: the letters that are left
// of a suffix, and where the grammar stands after them.
type item struct {
	pending string
	at      grammar.Start
	tag     grammar.Tag
	letters int // up to there; 0 once they can no longer become part of the lemma
}

type arc struct {
	letter uint8
	to     uint32
}

// suffixAutomaton is the grammar, expanded over the sound rules and made
// deterministic by the subset construction.
type suffixAutomaton struct {
	g       *grammar.Grammar
	image   *Image // for its alphabet
	items   numbering[item]
	closed  map[uint32][]uint32
	subsets numbering[string]
	tags    numbering[grammar.Tag]
	tagSets numbering[string]
	arcs    [][]arc  // by state
	accepts []uint32 // by state: its tag set
}

func newSuffixAutomaton(g *grammar.Grammar, image *Image) *suffixAutomaton {
	a := &suffixAutomaton{g: g, image: image, closed: map[uint32][]uint32{}}
	a.subsets.of("")
	a.tagSets.of("")
	a.tags.of(grammar.Tag{})
	return a
}

// closure returns the items that it stands for: those with letters pending,
// and those that end the word.
func (a *suffixAutomaton) closure(it item) []uint32 {
	id := a.items.of(it)
	if it.pending != "" {
		return []uint32{id}
	}
	set, ok := a.closed[id]
	if ok {
		return set
	}
	if it.at.State.Final && it.at.Sound.CanEnd() {
		set = append(set, a.items.of(item{tag: it.tag}))
	}
	for i := range it.at.State.Edges {
		e := &it.at.State.Edges[i]
		for _, s := range a.g.Spell(e, it.at.Sound) {
			tag, ok := it.tag.Then(e, s, it.letters)
			if !ok {
				continue
			}
			next := item{pending: string(a.image.AppendKey(nil, s.Text)), at: grammar.Start{State: e.Next, Sound: s.Sound}, tag: tag}
			if e.Next.MayFormWord {
				next.letters = min(it.letters+len(next.pending), grammar.MaxCut)
			}
			set = append(set, a.closure(next)...)
		}
	}
	a.closed[id] = set
	return set
}

// start returns the state that accepts what any of the starts does.
func (a *suffixAutomaton) start(starts ...grammar.Start) uint32 {
	var set []uint32
	for _, at := range starts {
		set = append(set, a.closure(item{at: at})...)
	}
	return a.subsets.of(setKey(set))
}

// expand builds every state that the starts lead to.
func (a *suffixAutomaton) expand() {
	for len(a.arcs) < len(a.subsets.values) {
		var next [NumLetters][]uint32
		var tags []grammar.Tag
		for _, id := range setOf(a.subsets.values[len(a.arcs)]) {
			it := a.items.values[id]
			if it.pending == "" {
				tags = append(tags, it.tag)
				continue
			}
			letter := it.pending[0]
			it.pending = it.pending[1:]
			next[letter] = append(next[letter], a.closure(it)...)
		}
		var arcs []arc
		for letter, set := range next {
			if len(set) > 0 {
				arcs = append(arcs, arc{uint8(letter), a.subsets.of(setKey(set))})
			}
		}
		a.arcs, a.accepts = append(a.arcs, arcs), append(a.accepts, a.tagSet(tags))
	}
}

// tagSet numbers a set of tags. Of those that differ only in cost, the cheapest stays.
func (a *suffixAutomaton) tagSet(tags []grammar.Tag) uint32 {
	slices.SortStableFunc(tags, func(x, y grammar.Tag) int { return cmp.Compare(x.Cost, y.Cost) })
	var set []uint32
	for i, t := range tags {
		sameButForCost := func(o grammar.Tag) bool {
			o.Cost = t.Cost
			return o == t
		}
		if !slices.ContainsFunc(tags[:i], sameButForCost) {
			set = append(set, a.tags.of(t))
		}
	}
	return a.tagSets.of(setKey(set))
}

// minimize returns each state's class of equivalent states, by Moore's
// refinement. Class 0 holds the states from which no word can end.
func (a *suffixAutomaton) minimize() []uint32 {
	class, count := slices.Clone(a.accepts), 0
	for {
		var signatures numbering[string]
		next := make([]uint32, len(class))
		var signature []uint32
		for s, arcs := range a.arcs {
			signature = append(signature[:0], class[s])
			for _, arc := range arcs {
				if class[arc.to] != 0 {
					signature = append(signature, class[arc.to]<<letterBits|uint32(arc.letter))
				}
			}
			next[s] = signatures.of(string(flat.Bytes(signature)))
		}
		if len(signatures.values) == count {
			return class
		}
		class, count = next, len(signatures.values)
	}
}

// layOut writes the minimal automaton and its tag sets into the image, and
// returns the node of each state.
func (a *suffixAutomaton) layOut() []Node {
	a.expand()
	m := a.image
	setAt := make([]uint32, len(a.tagSets.values))
	for i, key := range a.tagSets.values {
		set := setOf(key)
		setAt[i] = uint32(len(m.TagSets))
		m.TagSets = append(append(m.TagSets, uint32(len(set))), set...)
	}
	class := a.minimize()
	nodeOfClass := map[uint32]Node{}
	var kept []int
	for s := range a.arcs {
		a.arcs[s] = slices.DeleteFunc(a.arcs[s], func(arc arc) bool { return class[arc.to] == 0 })
		if _, ok := nodeOfClass[class[s]]; !ok {
			nodeOfClass[class[s]] = Node(len(m.Nodes))
			m.Nodes = append(m.Nodes, make([]uint32, 2+len(a.arcs[s]))...)
			kept = append(kept, s)
		}
	}
	nodes := make([]Node, len(a.arcs))
	for s := range nodes {
		nodes[s] = nodeOfClass[class[s]]
	}
	for _, s := range kept {
		node := m.Nodes[nodes[s]:]
		node[1] = setAt[a.accepts[s]]
		for i, arc := range a.arcs[s] {
			node[0] |= 1 << arc.letter
			node[2+i] = nodes[arc.to]
		}
	}
	return nodes
}
