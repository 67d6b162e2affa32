package automaton_test

import (
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/lang/grammar"
	"github.com/govde-nlp/govde/internal/lang/turkish"
)

// The suffix automaton is the grammar, compiled. So after any stem, both must give
// any letters the same tags, each at the cost of its cheapest chain.
func TestWalkAgreesWithSplit(t *testing.T) {
	for _, c := range []grammar.Convention{grammar.Headword, grammar.Treebank} {
		t.Run(c.String(), func(t *testing.T) { checkWalk(t, c) })
	}
}

func checkWalk(t *testing.T, c grammar.Convention) {
	g := must(turkish.Grammar(c))(t)
	image := must(automaton.Open(turkish.Image(c)))(t)
	tagNames, stateNames := image.Names()
	random := rand.New(rand.NewPCG(1, 2))
	const trials = 5000
	accepted := 0
	for range trials {
		stem := &image.Stems[1+random.IntN(len(image.Stems)-1)]
		state, sound := image.StartOf(stem)
		start := grammar.Start{State: g.State(stateNames[state]), Sound: sound}
		ending := randomEnding(random, g, start)

		split := map[string]uint8{}
		g.Split(start, ending, func(_ []grammar.Morpheme, tag grammar.Tag) bool {
			if cost, ok := split[tag.Name()]; !ok || tag.Cost < cost {
				split[tag.Name()] = tag.Cost
			}
			return true
		})
		walked := map[string]uint8{}
		for _, tag := range image.TagsAt(image.Walk(stem.Suffixes, image.AppendKey(nil, ending))) {
			walked[tagNames[tag]] = image.Tags[tag].Cost
		}
		if !maps.Equal(walked, split) {
			t.Fatalf("%s + %s: the walk gives %v, and Split gives %v", image.Lemma(stem.Lemma), ending, walked, split)
		}
		if len(split) > 0 {
			accepted++
		}
	}
	if accepted < trials/5 || accepted > trials*4/5 {
		t.Errorf("%d of %d endings are valid; the test needs many of both kinds", accepted, trials)
	}
}

// randomEnding follows a few edges of the grammar, and may stop where no word can.
// One time in three it then changes a letter, which gives a near miss.
func randomEnding(random *rand.Rand, g *grammar.Grammar, at grammar.Start) string {
	var ending []rune
	for range random.IntN(12) {
		if len(at.State.Edges) == 0 {
			break
		}
		edge := &at.State.Edges[random.IntN(len(at.State.Edges))]
		if spellings := g.Spell(edge, at.Sound); len(spellings) > 0 {
			s := spellings[random.IntN(len(spellings))]
			ending = append(ending, []rune(s.Text)...)
			at = grammar.Start{State: edge.Next, Sound: s.Sound}
		}
	}
	if len(ending) > 0 && random.IntN(3) == 0 {
		ending[random.IntN(len(ending))] = g.Alphabet[random.IntN(len(g.Alphabet))]
	}
	return string(ending)
}
