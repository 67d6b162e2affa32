// Package grammar reads the sound rules and the suffix grammar, and applies
// them: it spells roots and suffixes, and splits a word into its morphemes.
// It is the slow, obvious path; package automaton compiles it into tables.
package grammar

import (
	"slices"

	"github.com/govde-nlp/govde/internal/lang/lexicon"
)

// Rare suffixes have a cost, and a chain's costs add up.
const (
	FarFetched = 3 // from here on, a chain is too odd to prove a word correct
	MaxCost    = 3 // dearer chains are not words
)

// Suffix is a morpheme, whatever its spelling.
type Suffix struct {
	Name     string
	Role     string // "" if it only supplies features
	Derives  bool
	POS      lexicon.POS // what a derivation makes
	Features []string    // Universal Dependencies Name=Value pairs

	// These are set only in the headword convention.
	Voice      bool      // it comes off unless the lexicon lists the verb that it makes
	Heads      bool      // it ends the common noun in a name: Bakanlığ-ı'na
	stays      bool      // it is part of the lemma
	staysAfter []*Suffix // or is so just after one of these
}

// Edge leads from one state to the next.
type Edge struct {
	Suffix  *Suffix // nil if the edge only passes on to Next
	Next    *State
	Cost    uint8
	form    []rune
	buffer  bool  // the form's first letter is in brackets
	after   uint8 // the classes of letter that it can follow
	narrows bool  // it takes the place of a vowel before it
}

// State is a point between two suffixes.
type State struct {
	Name  string
	Final bool
	Edges []Edge

	// MayFormWord says that a suffix which stays in the lemma can still follow.
	MayFormWord bool
}

type startRule struct {
	pos   lexicon.POS // None for any
	flag  string      // "*" for any
	state *State
	also  bool
}

// Grammar is immutable once parsed.
type Grammar struct {
	*sounds
	Convention Convention
	Name       *State // what may follow an apostrophe
	Guess      *State // what may follow a root that is in no dictionary
	suffixes   map[string]*Suffix
	states     map[string]*State
	starts     []startRule
	compound   [2]*State
}

// State returns the state with that name, or nil.
func (g *Grammar) State(name string) *State { return g.states[name] }

// RootStates returns the states that a root without irregular stems can start in.
func (g *Grammar) RootStates() []*State {
	states := slices.Clone(g.compound[:])
	for _, r := range g.starts {
		states = append(states, r.state)
	}
	return states
}
