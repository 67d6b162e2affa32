package userdict

import (
	"maps"
	"slices"

	"github.com/govde-nlp/govde/internal/lang/grammar"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
)

// leadRemoved makes each removed word that the rules would form again lead to its root.
// Otherwise "- gazeteci" would change nothing in the headword convention.
func (b *builder) leadRemoved() error {
	for _, id := range slices.Sorted(maps.Keys(b.removed)) {
		word := b.base.Lemma(id)
		root, formed := b.rootOf(word)
		if !formed {
			continue
		}
		for pos := lexicon.POS(0); b.removed[id]>>pos != 0; pos++ {
			if b.removed[id]>>pos&1 == 0 {
				continue
			}
			if err := b.add(lexicon.Entry{Lemma: word, POS: pos, Flags: b.infer(word, pos)}, root); err != nil {
				return err
			}
		}
	}
	return nil
}

// rootOf returns the longest remaining root that forms a word with suffixes that stay.
func (b *builder) rootOf(word string) (root string, formed bool) {
	for cut := range word {
		rest := b.base.AppendKey(nil, word[cut:])
		for _, stem := range b.base.StemsOf(word[:cut]) {
			if b.changes.Remove[stem.Lemma]>>stem.POS()&1 != 0 {
				continue
			}
			for _, tag := range b.base.TagsAt(b.base.Walk(stem.Suffixes, rest)) {
				if t := &b.base.Tags[tag]; int(t.Cut) == len(rest) && t.Cost < grammar.FarFetched {
					root, formed = b.base.Lemma(stem.Lemma), true
				}
			}
		}
	}
	return root, formed
}
