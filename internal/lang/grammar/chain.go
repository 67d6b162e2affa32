package grammar

import (
	"strings"

	"github.com/govde-nlp/govde/internal/lang/lexicon"
)

// Tag is the little that ranking needs to know about a chain of suffixes.
type Tag struct {
	First *Suffix     // the first derivation
	Last  *Suffix     // the last suffix that has a role
	POS   lexicon.POS // what the derivations make; None if the root's stands
	Cost  uint8
}

// Then returns the tag after one more edge, and whether the chain is still a word.
func (t Tag) Then(e *Edge) (Tag, bool) {
	t.Cost += e.Cost
	if s := e.Suffix; s != nil && s.Role != "" {
		t.Last = s
		if s.Derives && t.First == nil {
			t.First = s
		}
		if s.POS != lexicon.None {
			t.POS = s.POS
		}
	}
	return t, t.Cost <= MaxCost
}

// Morpheme is a suffix as spelled in a word; its text may be empty.
type Morpheme struct {
	Suffix *Suffix
	Text   string
}

// Split calls visit with every chain of suffixes that spells rest, in the
// grammar's order, until visit returns false. The slice is reused.
func (g *Grammar) Split(from Start, rest string, visit func([]Morpheme, Tag) bool) {
	g.split(from, rest, nil, Tag{}, visit)
}

func (g *Grammar) split(at Start, rest string, chain []Morpheme, tag Tag, visit func([]Morpheme, Tag) bool) bool {
	if rest == "" && at.State.Final && at.Sound.CanEnd() && !visit(chain, tag) {
		return false
	}
	for i := range at.State.Edges {
		e := &at.State.Edges[i]
		next, ok := tag.Then(e)
		if !ok {
			continue
		}
		for _, s := range g.Spell(e, at.Sound) {
			left, ok := strings.CutPrefix(rest, s.Text)
			if !ok {
				continue
			}
			longer := chain
			if e.Suffix != nil {
				longer = append(chain, Morpheme{e.Suffix, s.Text})
			}
			if !g.split(Start{e.Next, s.Sound}, left, longer, next, visit) {
				return false
			}
		}
	}
	return true
}

// Name names a tag apart from its cost, as in "With>ADJ+Acc".
func (t Tag) Name() string {
	var name string
	if t.First != nil {
		name = t.First.Name + ">" + t.POS.String()
	}
	if t.Last != nil {
		name += "+" + t.Last.Name
	}
	return name
}

// AnySound returns the starts of a state after a word whose sound is unknown.
func (g *Grammar) AnySound(state *State) []Start {
	var starts []Start
	for _, sound := range g.Sounds() {
		starts = append(starts, Start{state, sound})
	}
	return starts
}

// TagFeatures returns the features of the suffixes in a tag's name.
func (g *Grammar) TagFeatures(name string) []string {
	first, last, _ := strings.Cut(name, "+")
	first, _, _ = strings.Cut(first, ">")
	var features []string
	for _, name := range []string{last, first} {
		if s := g.suffixes[name]; s != nil {
			features = append(features, s.Features...)
		}
	}
	return features
}
