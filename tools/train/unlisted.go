package main

import (
	"slices"
	"strings"

	"github.com/govde-nlp/govde/internal/train/accuracy"
)

var otherVowels = strings.NewReplacer("a", "e", "e", "a", "ı", "i", "i", "a", "ö", "u", "ü", "u")

// disguise returns each distinct noun alone, with a start that no Turkish word
// has, and each name in lower case without its apostrophe. Treebanks hold too few
// of either.
func disguise(sentences [][]accuracy.Token) (nouns [][]accuracy.Token) {
	seen := map[string]bool{}
	for _, t := range slices.Concat(sentences...) {
		if t.Root || seen[t.Form] {
			continue
		}
		seen[t.Form] = true
		if t.UPOS == "PROPN" && strings.HasPrefix(t.Form, t.Lemma+"'") {
			t.Form = accuracy.Fold(strings.ReplaceAll(t.Form, "'", ""))
			nouns = append(nouns, []accuracy.Token{t})
		}
		if t.UPOS != "NOUN" || t.Form != accuracy.Fold(t.Form) || strings.Contains(t.Form, "'") {
			continue
		}
		start := []string{"Vr", "zb", "kv", "fn"}[len(seen)%4]
		if start == "Vr" && len(t.Form) < len(t.Lemma)+5 {
			continue // with a capital and a short suffix, it is more likely a name
		}
		// A foreign spelling often hides the vowel that the suffixes follow.
		if suffixes, ok := strings.CutPrefix(t.Form, t.Lemma); ok && len(seen)%3 == 0 {
			t.Lemma = otherVowels.Replace(t.Lemma)
			t.Form = t.Lemma + suffixes
		}
		t.Form, t.Lemma = start+t.Form, start+t.Lemma
		nouns = append(nouns, []accuracy.Token{t})
	}
	return nouns
}
