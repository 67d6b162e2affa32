package main

import (
	"slices"
	"strings"

	"github.com/govde-nlp/govde/internal/lang/grammar"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
	"github.com/govde-nlp/govde/internal/lang/turkish/source"
	"github.com/govde-nlp/govde/internal/train"
)

// paradigm holds a verb's usual forms, by the names of their suffixes.
var paradigm = []string{
	"Past", "Past A1sg", "Past A3pl", "Narr", "Narr Cop", "Prog", "Prog A1sg", "Prog2", "Fut", "Nec", "Des", "Imp3",
	"Neg Past", "Neg Prog", "Neg Aor", "Able Aor", "PresPart", "PresPart Pl", "PastPart P3sg", "PastPart P3sg Acc",
	"FutPart P3sg", "FutPart P3sg Acc", "ByDoing", "AndThen", "When", "AsLongAs", "Neg NotDoing", "Aor While", "Inf",
}

// verbForms lists the usual forms of each verb that the frequency list has, active and
// passive. Most are too rare for any treebank, and without them an obscure noun takes some.
func verbForms(languageDir string, l *labels) (train.Corpus, error) {
	g, entries, err := source.Load(languageDir, grammar.Headword)
	if err != nil {
		return train.Corpus{}, err
	}
	counts, listed := formCounts(), map[string]bool{}
	for _, e := range entries {
		listed[e.Lemma] = listed[e.Lemma] || e.POS != lexicon.Propn
	}
	list := wordList{}
	for _, e := range entries {
		if e.POS != lexicon.Verb || e.Value("for") != "" {
			continue
		}
		stems, _ := g.Stems(e) // Load has checked them
		inflect := func(chain string) (forms []string) {
			for _, s := range stems {
				if form, ok := g.Inflect(s, strings.Fields(chain)); ok {
					forms = append(forms, form)
				}
			}
			return forms
		}
		// These forms are seldom another word's, so they show how common the verb is.
		var count float64
		for _, form := range slices.Concat(inflect("Inf"), inflect("ByDoing"), inflect("PastPart P3sg"), inflect("Neg Prog")) {
			count += counts[form]
		}
		voices := []string{""}
		if passive := inflect("Pass"); len(passive) > 0 && !listed[passive[0]] {
			voices = append(voices, "Pass ")
		}
		for i, voice := range voices {
			for _, chain := range paradigm {
				for _, form := range inflect(voice + chain) {
					const share, unseen = 0.02, 0.1
					if l.forms[form] == nil && (!listed[form] || counts[form] == 0) {
						list.add(form, e.Lemma, (count*share+unseen)/float64(1+3*i))
					}
				}
			}
		}
	}
	return list.corpus(4), nil
}
