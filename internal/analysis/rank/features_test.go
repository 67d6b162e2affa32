package rank

import (
	"slices"
	"testing"

	"github.com/govde-nlp/govde/internal/lang/automaton"
)

// Of a blank reading every feature's first value is zero, so each pair shows its template.
func TestFeaturesFollowTheirDeclaration(t *testing.T) {
	r := Reader{Image: &automaton.Image{Tags: make([]automaton.Tag, 1)}, count: 1}
	features := new(Window).AppendFeatures(r.AppendFeatures(nil), new(Option))
	declared := slices.Concat(MatchTemplates[:], TagTemplates[:], ContextTemplates[:])
	if len(features) != len(declared) {
		t.Fatalf("%d features are appended, and %d templates declared; run go generate", len(features), len(declared))
	}
	for i, template := range declared {
		// A template that took another's place is off by a huge multiple.
		if template.Values(features[i])[0] > 1<<16 {
			t.Errorf("feature %d is not of template %d", i, template)
		}
	}
}

// Stored models are keyed by these hashes.
func TestFeatureHashNeverChanges(t *testing.T) {
	if got, want := Root.Of(automaton.Hash("kitap"), 1), Feature(0x8428499f); got != want {
		t.Errorf("got %#x, want %#x", got, want)
	}
}
