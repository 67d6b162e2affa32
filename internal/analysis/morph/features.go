package morph

import (
	"maps"
	"slices"
	"strings"

	"github.com/govde-nlp/govde/internal/lang/grammar"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
)

// features holds values by name.
type features map[string]string

// fill adds those Name=Value pairs whose names have no value yet.
func (f features) fill(pairs ...string) {
	for _, pair := range pairs {
		if name, value, _ := strings.Cut(pair, "="); f[name] == "" {
			f[name] = value
		}
	}
}

// add lets a suffix's features replace earlier ones, unless they say less.
func (f features) add(s grammar.Morpheme, weak []string) {
	for _, pair := range s.Suffix.Features {
		name, value, _ := strings.Cut(pair, "=")
		switch {
		case s.Text == "" && f["VerbForm"] != "" && s.Suffix.Role == "" && name != "Case":
			// A participle is not singular for lack of a plural.
		case s.Text == "", slices.Contains(weak, pair):
			f.fill(pair)
		case name == "Voice" && !strings.HasSuffix(f[name], value):
			f[name] += value
		case name == "Voice":
		case pair == "Tense=Past" && f[name] == value && f["VerbForm"] == "":
			f[name] = "Pqp"
			delete(f, "Evident") // gel-miş-ti is no hearsay
		default:
			f[name] = value
		}
	}
}

// String sorts names without regard to case, as CoNLL-U does.
func (f features) String() string {
	pairs := slices.SortedFunc(maps.Keys(f), func(a, b string) int { return strings.Compare(strings.ToLower(a), strings.ToLower(b)) })
	for i, name := range pairs {
		pairs[i] += "=" + f[name]
	}
	return strings.Join(pairs, "|")
}

func hasLetters(s grammar.Morpheme) bool { return s.Text != "" }

// startsAfresh reports whether chain[0] makes a new word, which the features
// before it do not describe. Voices and participles go on with the same verb,
// and a bare -ki leaves its noun as it was: ev-de-ki, but ev-de-ki-ler.
func startsAfresh(chain []grammar.Morpheme) bool {
	s := chain[0].Suffix
	if s.POS == lexicon.None {
		return s.Derives && slices.ContainsFunc(chain[1:], hasLetters)
	}
	return s.POS != lexicon.Verb || len(s.Features) == 0
}

// mergeFeatures returns the features of a word, given its root's own.
func (l *Language) mergeFeatures(own []string, chain []grammar.Morpheme, pos lexicon.POS) string {
	f := features{}
	f.fill(own...)
	inflected, predicate := false, false
	for i, s := range chain {
		if startsAfresh(chain[i:]) {
			clear(f)
			inflected, predicate = false, false
		} else if s.Suffix.POS == lexicon.Verb {
			inflected, predicate = false, false
		} else if !s.Suffix.Derives {
			inflected = inflected || hasLetters(s)
			predicate = predicate || s.Suffix.Role == "finite" || s.Suffix.Role == "clause"
		}
		f.add(s, l.weak)
	}
	nominal := pos == lexicon.Noun || pos == lexicon.Propn || pos == lexicon.Pron
	switch form := f["VerbForm"]; {
	case form == "Part" && f["Case"] == "Nom" && f["Number"] != "Plur":
		delete(f, "Case") // gel-en and gel-diğ-i mostly stand before a noun, as adjectives do
	case form != "":
	case nominal:
		f.fill(l.defaults.nominal...)
	case predicate || pos == lexicon.Verb || pos == lexicon.Aux || inflected && f["Case"] != "":
		f.fill(l.defaults.agreeing...)
	case !inflected:
		// A bare adjective or number is not a noun in the nominative.
		delete(f, "Case")
		delete(f, "Number")
		delete(f, "Person")
	}
	if predicate || pos == lexicon.Aux {
		f.fill(l.defaults.predicate...)
	}
	if pos == lexicon.Num {
		f.fill(l.defaults.number...)
	}
	return f.String()
}
