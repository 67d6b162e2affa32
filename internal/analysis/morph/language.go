// Package morph spells out the readings of a word: its morphemes and its
// Universal Dependencies features. The image keeps only what ranking needs, so
// these are found again in the grammar, for the few words that are asked about.
package morph

import (
	"fmt"
	"strings"

	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/lang/grammar"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
	"github.com/govde-nlp/govde/internal/lang/turkish"
)

// Language joins an image to the grammar that it was compiled from. It is immutable.
type Language struct {
	hasOwnFeatures [lexicon.NumPOS]bool // some root of that part of speech is in roots

	grammar     *grammar.Grammar
	tags        []string
	states      []*grammar.State
	name, guess []grammar.Start
	roots       map[root][]string // their own features
	parts       map[string]string // lemmas, by the name of a suffix or an auxiliary
	weak        []string          // features that replace no earlier value
	defaults    struct{ nominal, agreeing, predicate, number []string }
}

type root struct {
	lemma string
	pos   lexicon.POS
}

// Load parses the built-in grammar, for an image that was compiled from it.
func Load(image *automaton.Image) (*Language, error) {
	g, err := turkish.Grammar(image.Convention())
	if err != nil {
		return nil, err
	}
	tags, states := image.Names()
	l := &Language{grammar: g, tags: tags, name: g.AnySound(g.Name), guess: g.AnySound(g.Guess)}
	for _, name := range states {
		if g.State(name) == nil {
			return nil, fmt.Errorf("the dictionary image has a state %q that the grammar lacks; compile it again", name)
		}
		l.states = append(l.states, g.State(name))
	}
	return l, l.annotate(turkish.Annotation)
}

func (l *Language) annotate(rules string) error {
	l.roots, l.parts = map[root][]string{}, map[string]string{}
	defaults := map[string]*[]string{
		"nominal": &l.defaults.nominal, "agreeing": &l.defaults.agreeing,
		"predicate": &l.defaults.predicate, "number": &l.defaults.number,
	}
	for n, f := range lexicon.Lines(rules) {
		switch {
		case f[0] == "weak" && len(f) == 2:
			l.weak = strings.Split(f[1], "|")
		case f[0] == "default" && len(f) == 3 && defaults[f[1]] != nil:
			*defaults[f[1]] = strings.Split(f[2], "|")
		case f[0] == "root" && len(f) == 4 && lexicon.ParsePOS(f[2]) != lexicon.None:
			l.hasOwnFeatures[lexicon.ParsePOS(f[2])] = true
			for lemma := range strings.SplitSeq(f[1], ",") {
				l.roots[root{lemma, lexicon.ParsePOS(f[2])}] = strings.Split(f[3], "|")
			}
		case f[0] == "part" && len(f) == 3:
			for name := range strings.SplitSeq(f[2], ",") {
				l.parts[name] = f[1]
			}
		default:
			return fmt.Errorf(`annotation.txt:%d: a line is "root LEMMAS POS FEATURES", "weak FEATURES", "default KIND FEATURES" or "part LEMMA NAMES"`, n)
		}
	}
	return nil
}
