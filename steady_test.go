package govde_test

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/govde-nlp/govde"
	"github.com/govde-nlp/govde/internal/lang/grammar"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
	"github.com/govde-nlp/govde/internal/lang/turkish"
	"github.com/govde-nlp/govde/internal/lang/turkish/source"
	"github.com/govde-nlp/govde/internal/text"
)

// These tests need no labels. They ask only that the same word gets the same lemma.

func checkShare(t *testing.T, what string, unsteady []string, all int, least float64) {
	t.Helper()
	share := 100 * float64(all-len(unsteady)) / float64(all)
	t.Logf("%.2f%% of %d %s keep one lemma; not these: %s", share, all, what, strings.Join(unsteady, ", "))
	if all < 400 || share < least {
		t.Errorf("%.2f%% of %d %s keep one lemma, want %.1f%%", share, all, what, least)
	}
}

func TestAVerbKeepsItsLemma(t *testing.T) {
	g, entries, err := source.Load("internal/lang/turkish", grammar.Headword)
	if err != nil {
		t.Fatal(err)
	}
	common := map[string]bool{}
	for form := range turkish.Forms() {
		common[form] = true
	}
	chains := []string{"Past", "Narr", "Prog", "Fut", "Nec", "Neg Past", "PresPart", "PastPart P3sg", "FutPart P3sg", "ByDoing", "AndThen", "When", "Aor While", "Inf"}
	l := newLemmatizer(t, govde.WithMode(govde.ModeWord))
	derivations := strings.Fields("Caus Pass Recip Reflex Make Become Acquire With Ly")
	forms := map[string][]string{}
	for _, e := range entries {
		if e.POS != lexicon.Verb || !common[e.Lemma+"mak"] && !common[e.Lemma+"mek"] {
			continue
		}
		stems, _ := g.Stems(e) // Load has checked them
		for _, chain := range chains {
			for _, s := range stems {
				if form, ok := g.Inflect(s, strings.Fields(chain)); ok && !slices.Contains(forms[e.Lemma], form) {
					forms[e.Lemma] = append(forms[e.Lemma], form)
				}
			}
		}
	}
	var unsteady, withHomographs []string
	for _, verb := range slices.Sorted(maps.Keys(forms)) {
		var strays, all []string
		for _, form := range forms[verb] {
			best := l.Analyze(form)[0]
			if best.Lemma == verb {
				continue
			}
			all = append(all, form+" "+best.Lemma)
			// A form has only one lemma here, and some are plain forms of another common
			// word too: bakan, sandığı, uyuyor.
			derived := slices.ContainsFunc(best.Morphemes, func(m govde.Morpheme) bool { return slices.Contains(derivations, m.Name) })
			if derived || best.ASCII || !common[best.Lemma] && forms[best.Lemma] == nil {
				strays = append(strays, form+" "+best.Lemma)
			}
		}
		if strays != nil {
			unsteady = append(unsteady, verb+" ("+strings.Join(strays, "; ")+")")
		}
		if all != nil {
			withHomographs = append(withHomographs, verb+" ("+strings.Join(all, "; ")+")")
		}
	}
	checkShare(t, "common verbs", unsteady, len(forms), 99)
	checkShare(t, "common verbs, with the forms that other words share,", withHomographs, len(forms), 88)
}

func TestANameKeepsItsLemma(t *testing.T) {
	l, seen := newLemmatizer(t, govde.WithMode(govde.ModeWord)), map[string]bool{}
	var unsteady []string
	for form := range turkish.Forms() {
		name, suffixes, ok := strings.Cut(form, "'")
		if !ok || seen[name] || len(name) < 3 || strings.Contains(l.Lemma(form), "'") || text.KindOf([]byte(name)) != text.Word {
			continue
		}
		seen[name] = true
		letters := []rune(name)
		name = strings.ToUpperSpecial(unicode.TurkishCase, string(letters[:1])) + string(letters[1:])
		if bare, inflected := l.Lemma(name), l.Lemma(name+"'"+suffixes); bare != inflected {
			unsteady = append(unsteady, name+"'"+suffixes+" ("+inflected+"; bare, "+bare+")")
		}
	}
	checkShare(t, "names", unsteady, len(seen), 98.5)
}
