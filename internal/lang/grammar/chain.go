package grammar

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/govde-nlp/govde/internal/lang/lexicon"
)

// Tag is the little that ranking needs to know about a chain of suffixes.
type Tag struct {
	First *Suffix     // the first derivation or, if there is a Cut, the last one before it
	Last  *Suffix     // the last suffix that has a role
	POS   lexicon.POS // what the derivations make; None if the root's stands
	Cost  uint8

	// Cut is how many letters after the stem belong to the lemma: three for sorun-suz-du.
	// Altered says that the last of them is not the lemma's own, as in göz-lüğ-ü and googlel-ıyor.
	Cut     uint8
	Altered bool

	// Voiced is how many letters after the stem are voices, if no cut follows: five for öl-dür-ül-dü.
	Voiced uint8
}

// MaxCut bounds the suffixes in a lemma that no list has: sürdür-ülebilirlik has 11 letters.
const MaxCut = 12

// Then returns the tag after one more edge, and whether the chain is still a word.
// The edge is spelled so, and follows that many letters of other suffixes.
func (t Tag) Then(e *Edge, spelled Spelling, letters int) (Tag, bool) {
	t.Cost += e.Cost
	s := e.Suffix
	if s == nil || s.Role == "" {
		return t, t.Cost <= MaxCost
	}
	letters += utf8.RuneCountInString(spelled.Text)
	if s.stays || slices.Contains(s.staysAfter, t.Last) {
		if spelled.Sound.Need == Narrowing {
			letters++ // the next suffix's vowel stands for the lost one
		}
		if letters > MaxCut {
			return t, false
		}
		t.First, t.Cut, t.Altered = s, uint8(letters), spelled.Sound.Need == Vowel || spelled.Sound.Need == Narrowing
		t.Voiced = 0
	} else if s.Derives && t.First == nil {
		t.First = s
	}
	if s.Voice && t.Cut == 0 {
		t.Voiced = uint8(min(letters, MaxCut))
	}
	t.Last = s
	if s.POS != lexicon.None {
		t.POS = s.POS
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
	g.split(from, rest, 0, nil, Tag{}, visit)
}

func (g *Grammar) split(at Start, rest string, letters int, chain []Morpheme, tag Tag, visit func([]Morpheme, Tag) bool) bool {
	if rest == "" && at.State.Final && at.Sound.CanEnd() && !visit(chain, tag) {
		return false
	}
	for i := range at.State.Edges {
		e := &at.State.Edges[i]
		if tag.Cost+e.Cost > MaxCost {
			continue
		}
		for _, s := range g.Spell(e, at.Sound) {
			left, ok := strings.CutPrefix(rest, s.Text)
			if !ok {
				continue
			}
			next, ok := tag.Then(e, s, letters)
			if !ok {
				continue
			}
			longer := chain
			if e.Suffix != nil {
				longer = append(chain, Morpheme{e.Suffix, s.Text})
			}
			if !g.split(Start{e.Next, s.Sound}, left, letters+utf8.RuneCountInString(s.Text), longer, next, visit) {
				return false
			}
		}
	}
	return true
}

// Name names a tag apart from its cost, as in "With>ADJ+Acc". A cut follows the
// part of speech, with a star if it is altered: "Ness>NOUN/3*+Acc". So do the letters of voices: "Caus>VERB~3+Past".
func (t Tag) Name() string {
	var name string
	if t.First != nil {
		name = t.First.Name + ">" + t.POS.String()
	}
	if t.Cut > 0 {
		name += "/" + strconv.Itoa(int(t.Cut))
	}
	if t.Voiced > 0 {
		name += "~" + strconv.Itoa(int(t.Voiced))
	}
	if t.Altered {
		name += "*"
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
