package grammar

import (
	"strings"
	"unicode/utf8"
)

// A Splitter is Grammar.Split for many words. Nearly all of Split's time goes into spelling
// suffixes that then do not fit, so this remembers the spellings. It is not safe to share.
type Splitter struct {
	g     *Grammar
	nodes map[Start]*node
	chain []Morpheme
}

// A node is a Start, with the spellings of its edges once it has been reached.
type node struct {
	Start
	expanded bool
	arcs     []arc
	first    [4]uint64 // a bit for each byte that the next letter can start with
	canEnd   bool      // with no more letters
}

type arc struct {
	edge    *Edge
	spelled Spelling
	letters int
	next    *node
}

// NewSplitter returns a splitter that knows no spelling yet.
func (g *Grammar) NewSplitter() *Splitter { return &Splitter{g: g, nodes: map[Start]*node{}} }

func (s *Splitter) node(at Start) *node {
	if s.nodes[at] == nil {
		s.nodes[at] = &node{Start: at}
	}
	return s.nodes[at]
}

func (s *Splitter) expand(n *node) {
	n.expanded, n.canEnd = true, n.State.Final && n.Sound.CanEnd()
	for i := range n.State.Edges {
		e := &n.State.Edges[i]
		for _, spelled := range s.g.Spell(e, n.Sound) {
			next := s.node(Start{e.Next, spelled.Sound})
			n.arcs = append(n.arcs, arc{e, spelled, utf8.RuneCountInString(spelled.Text), next})
			if spelled.Text != "" {
				n.first[spelled.Text[0]/64] |= 1 << (spelled.Text[0] % 64)
				continue
			}
			if !next.expanded {
				s.expand(next)
			}
			for k := range n.first {
				n.first[k] |= next.first[k]
			}
			n.canEnd = n.canEnd || next.canEnd
		}
	}
}

// Split gives the same chains as Grammar.Split, in the same order. visit must not call it.
func (s *Splitter) Split(from Start, rest string, visit func([]Morpheme, Tag) bool) {
	s.chain = s.chain[:0]
	s.split(s.node(from), rest, 0, Tag{}, visit)
}

func (s *Splitter) split(n *node, rest string, letters int, tag Tag, visit func([]Morpheme, Tag) bool) bool {
	if !n.expanded {
		s.expand(n)
	}
	if rest == "" && !n.canEnd || rest != "" && n.first[rest[0]/64]>>(rest[0]%64)&1 == 0 {
		return true
	}
	if rest == "" && n.State.Final && n.Sound.CanEnd() && !visit(s.chain, tag) {
		return false
	}
	length := len(s.chain)
	for i := range n.arcs {
		a := &n.arcs[i]
		if a.letters > 0 && (rest == "" || rest[0] != a.spelled.Text[0] || !strings.HasPrefix(rest, a.spelled.Text)) {
			continue
		}
		next, ok := tag.Then(a.edge, a.spelled, letters)
		if !ok {
			continue
		}
		s.chain = s.chain[:length]
		if a.edge.Suffix != nil {
			s.chain = append(s.chain, Morpheme{a.edge.Suffix, a.spelled.Text})
		}
		if !s.split(a.next, rest[len(a.spelled.Text):], letters+a.letters, next, visit) {
			return false
		}
	}
	return true
}
