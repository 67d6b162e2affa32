package inflect

import (
	"cmp"
	"slices"
	"strings"

	"github.com/govde-nlp/govde/internal/lang/grammar"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
)

// maxTyped bounds the bytes of suffixes that Refit reads.
const maxTyped = 48

// Refit returns the standard spelling of a lemma with suffixes that were typed in lower
// case, perhaps as another word would take them: Ayşe and "ın" give Ayşe'nin. Suffixes
// that fit as they are stay so. It reports false if they are no suffixes of the lemma.
func (in *Inflector) Refit(lemma, typed string) (string, bool) {
	r, err := in.parseRequest(lemma, nil)
	if err != nil || len(typed) > maxTyped {
		return "", false
	}
	for group := range in.groups(r) {
		group = slices.DeleteFunc(group, func(s stem) bool { return s.spelling == variantSpelling })
		slices.SortStableFunc(group, func(a, b stem) int { return cmp.Compare(a.standing, b.standing) })
		for _, loose := range []bool{false, true} {
			f := fitting{Inflector: in, loose: loose}
			for i := range group {
				f.follow(begin(&group[i], nil), typed)
			}
			if f.found {
				return f.best.text, true
			}
		}
		break // the other groups are guesses about a word that is known
	}
	return "", false
}

// A fitting is the search for the cheapest chain of suffixes that typed letters stand for.
type fitting struct {
	*Inflector
	loose bool // whether a suffix may be typed in any of its spellings
	best  path
	found bool
}

func (f *fitting) follow(p path, typed string) {
	if f.found && p.cost > f.best.cost {
		return
	}
	if typed == "" && p.ends() && (!f.found || p.isPlainerThan(&f.best)) {
		f.best, f.found = p, true
	}
	// Names and numbers form no verbs.
	possible := func(e *grammar.Edge) bool {
		return p.stem.apostrophe == never || e.Suffix == nil || e.Suffix.POS != lexicon.Verb
	}
	for s := range f.steps(p, possible) {
		for _, spelled := range f.spellings(s, typed) {
			f.follow(p.then(s), typed[len(spelled):])
		}
	}
}

// spellings returns those of a step that the typed letters start with.
func (f *fitting) spellings(s step, typed string) (all []string) {
	if strings.HasPrefix(typed, s.Text) {
		all = append(all, s.Text)
	}
	if !f.loose || s.Text == "" {
		return all
	}
	for _, other := range f.anySpellings(s.Edge) {
		if other != s.Text && strings.HasPrefix(typed, other) {
			all = append(all, other)
		}
	}
	return all
}

// anySpellings returns how an edge is spelled after any sound.
func (in *Inflector) anySpellings(e *grammar.Edge) []string {
	if known, ok := in.spelled.Load(e); ok {
		return known.([]string)
	}
	var all []string
	for _, sound := range in.grammar.Sounds() {
		spellings := in.grammar.Spell(e, sound)
		for _, spelled := range spellings {
			// One that has lost its vowel to -Iyor cannot stand for the whole suffix.
			extends := func(o grammar.Spelling) bool {
				return o.Text != spelled.Text && strings.HasPrefix(o.Text, spelled.Text)
			}
			if spelled.Text != "" && !slices.ContainsFunc(spellings, extends) && !slices.Contains(all, spelled.Text) {
				all = append(all, spelled.Text)
			}
		}
	}
	in.spelled.Store(e, all)
	return all
}
