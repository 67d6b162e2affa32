package inflect

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/govde-nlp/govde/internal/analysis/phrase"
	"github.com/govde-nlp/govde/internal/lang/grammar"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
	"github.com/govde-nlp/govde/internal/lang/turkish"
	"github.com/govde-nlp/govde/internal/text"
)

// A stem is one spelling of a lemma, and where its suffixes begin.
type stem struct {
	grammar.Start
	text       string
	pos        lexicon.POS
	holds      []string // the word-forming suffixes in text
	apostrophe apostrophe
	standing   standing
	spelling   spellingKind
}

// groups yields the stems of each kind of word that a lemma may be, the likeliest first.
func (in *Inflector) groups(r request) iter.Seq[[]stem] {
	return func(yield func([]stem) bool) {
		head, word := cutLastWord(r.lemma)
		marked := in.marked(r)
		if len(marked) > 0 && !yield(marked) {
			return
		}
		if r.pos == lexicon.Propn {
			return
		}
		for group := range in.common(lower(word), r.pos, len(marked) == 0) {
			for i := range group {
				group[i].text = head + in.writeLike(word, group[i].text)
			}
			// A capital only begins a sentence if it is a verb's: a name takes every suffix that a noun does.
			group = slices.DeleteFunc(group, func(s stem) bool {
				return r.pos != lexicon.None && s.pos != r.pos && s.holds == nil || len(marked) > 0 && s.pos != lexicon.Verb
			})
			if len(group) > 0 && !yield(group) {
				return
			}
		}
	}
}

// common yields the groups of a word in lower case that takes no apostrophe.
func (in *Inflector) common(word string, pos lexicon.POS, mayGuess bool) iter.Seq[[]stem] {
	return func(yield func([]stem) bool) {
		words := []string{word}
		verb, infinitive := phrase.CutInfinitive(word)
		if infinitive {
			words = append(words, verb)
		}
		known := false
		for _, find := range []func(string) []stem{in.listed, in.formed} {
			for _, w := range words {
				group := slices.DeleteFunc(find(w), func(s stem) bool { return w != word && s.pos != lexicon.Verb })
				known = known || slices.ContainsFunc(group, func(s stem) bool { return s.fits(pos) })
				if !yield(group) {
					return
				}
			}
		}
		switch {
		case known || !mayGuess:
		case pos == lexicon.Verb || pos == lexicon.None && infinitive:
			yield(in.guessed(verb, lexicon.Verb))
		case pos == lexicon.None:
			yield(in.guessed(word, lexicon.Noun))
		default:
			yield(in.guessed(word, pos))
		}
	}
}

// fits reports whether the stem settles what a word of that part of speech is. One that
// merely looks formed does not, since a new noun may end as a verb does.
func (s *stem) fits(pos lexicon.POS) bool {
	return s.holds == nil && (pos == lexicon.None || pos == s.pos)
}

// guessed returns the stems of a word that no list has, by its sound.
func (in *Inflector) guessed(word string, pos lexicon.POS) []stem {
	word = in.grammar.Plain(word)
	entry := lexicon.Entry{Lemma: word, POS: pos, Flags: in.inferFlags(word, pos)}
	spellings, _ := in.grammar.Stems(entry) // it fails only for unknown flags
	var stems []stem
	for _, s := range spellings {
		stems = append(stems, stem{Start: s.Start, text: s.Text, pos: pos})
	}
	return stems
}

// inferFlags returns the flags that the word would get in a user's dictionary. Where
// those leave a choice, inflection.txt makes it.
func (in *Inflector) inferFlags(word string, pos lexicon.POS) []string {
	if spoken := unaccented(word); spoken != word {
		return []string{"sounds=" + spoken}
	}
	ends := func(ending string) bool { return strings.HasSuffix(word, ending) }
	for _, f := range lexicon.Lines(turkish.Inference) {
		syllables, _ := strconv.Atoi(f[1])
		fits := slices.Contains(strings.Split(f[0], ","), pos.String()) && slices.ContainsFunc(strings.Split(f[2], ","), ends)
		if !fits || in.grammar.Syllables(word) < syllables {
			continue
		}
		if slices.Contains(f[3:], "either") && !slices.ContainsFunc(in.rules.voiced, ends) {
			return nil
		}
		return slices.DeleteFunc(f[3:], func(flag string) bool { return flag == "either" })
	}
	return nil
}

// writeLike writes a plain stem with the word's own capitals and circumflexes, as far as they agree.
func (in *Inflector) writeLike(word, stem string) string {
	for i, r := range word {
		rest, agrees := strings.CutPrefix(stem, in.grammar.Plain(lower(string(r))))
		if !agrees {
			return word[:i] + stem
		}
		stem = rest
	}
	return word + stem
}

func lower(word string) string { return string(text.AppendLower(nil, []byte(word))) }

func cutLastWord(lemma string) (head, word string) {
	at := strings.LastIndexByte(lemma, ' ') + 1
	return lemma[:at], lemma[at:]
}
