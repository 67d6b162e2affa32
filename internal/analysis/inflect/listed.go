package inflect

import (
	"cmp"
	"slices"
	"strings"

	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/lang/grammar"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
)

// standing orders the words that share a lemma, the likeliest first.
type standing int

const (
	usersWord standing = iota
	preferredWord
	commonWord
	rareWord
	nameWord
)

// spellingKind orders the stems of one word, the most standard first.
type spellingKind int

const (
	standardSpelling spellingKind = iota - 1
	regularSpelling
	irregularSpelling
	variantSpelling
)

// A spelling is a stem of the image with its text.
type spelling struct {
	text string
	*automaton.Stem
}

func (in *Inflector) findAltered() map[uint32][]spelling {
	altered := map[uint32][]spelling{}
	for key, s := range in.image.AllSpellings() {
		if s.Info&automaton.StemHeadword == 0 && !s.Misspelt(in.image) {
			altered[s.Lemma] = append(altered[s.Lemma], spelling{in.image.Spell(key), s})
		}
	}
	return altered
}

// headwords returns the image's stems that are spelled as a word in lower case, and are of
// that lemma. Failing those, the word may lack its circumflexes.
func (in *Inflector) headwords(word string) []spelling {
	var exact, loose []spelling
	plain := in.grammar.Plain(word)
	stems := in.image.StemsOf(word)
	for i := range stems {
		s, lemma := &stems[i], in.image.Lemma(stems[i].Lemma)
		if lemma == word {
			exact = append(exact, spelling{plain, s})
		} else if in.grammar.Plain(lemma) == plain {
			loose = append(loose, spelling{plain, s})
		}
	}
	if len(exact) > 0 {
		return exact
	}
	return loose
}

// listed returns the stems of a word in the dictionary.
func (in *Inflector) listed(word string) []stem {
	spellings := in.headwords(word)
	if len(spellings) > 0 {
		spellings = append(spellings, in.altered()[spellings[0].Lemma]...)
	} else {
		spellings = in.bound(word)
	}
	var stems []stem
	for _, s := range spellings {
		stems = append(stems, in.stemOf(s))
	}
	in.settleChanges(word, stems)
	return withPossessive(stems)
}

// withPossessive lets P3sg name the possessive that a compound such as buzdolabı ends in.
func withPossessive(stems []stem) []stem {
	for _, s := range stems {
		if s.State.Name == possessedState {
			s.holds, s.standing = []string{"P3sg"}, nameWord
			stems = append(stems, s)
		}
	}
	return stems
}

// bound returns the stems of a lemma that is not itself one of them, such as üzeri.
func (in *Inflector) bound(word string) []spelling {
	for cut := range word {
		for _, s := range in.image.StemsOf(word[:cut]) {
			if in.image.Lemma(s.Lemma) == word {
				return in.altered()[s.Lemma]
			}
		}
	}
	return nil
}

func (in *Inflector) stemOf(s spelling) stem {
	state, sound := in.image.StartOf(s.Stem)
	found := stem{Start: grammar.Start{State: in.states[state], Sound: sound}, text: s.text, pos: s.POS(), standing: commonWord}
	switch {
	case s.Info&automaton.StemUser != 0:
		found.standing = usersWord
	case s.Info&automaton.StemPreferred != 0 || s.POS() == lexicon.Pron:
		found.standing = preferredWord
	case s.POS() == lexicon.Propn:
		found.standing = nameWord
	case s.Info&automaton.StemRare != 0:
		found.standing = rareWord
	}
	switch {
	case slices.Contains(in.rules.standard, found.State.Name):
		found.spelling = standardSpelling
	case slices.Contains(in.rules.variant, found.State.Name):
		found.spelling = variantSpelling
	case s.Info&automaton.StemHeadword == 0 && sound.Need == grammar.Anything:
		found.spelling = irregularSpelling
	}
	return found
}

// settleChanges leaves one spelling to a root that may be written either way.
// A name keeps its own.
func (in *Inflector) settleChanges(word string, stems []stem) {
	for i := range stems {
		s := &stems[i]
		hasSibling := func(need grammar.Need) bool {
			return slices.ContainsFunc(stems, func(o stem) bool { return o.pos == s.pos && o.State == s.State && o.Sound.Need == need })
		}
		if slices.Contains(in.rules.front, word) && s.Sound.Harmony != in.grammar.SoundOf(word, true).Harmony {
			s.spelling = variantSpelling
		}
		switch {
		case s.pos == lexicon.Propn || slices.Contains(in.rules.unchanged, word) && s.standing != usersWord:
			if s.Sound.Need == grammar.Vowel {
				s.spelling = variantSpelling
			}
			if s.Sound.Need == grammar.NoVowel {
				s.Sound.Need = grammar.Anything
			}
		case s.Sound.Need == grammar.Anything && hasSibling(grammar.Vowel) && !hasSibling(grammar.NoVowel):
			s.Sound.Need = grammar.NoVowel
		}
	}
}

// formed returns the stems of a word that suffixes form from a listed root: gözlük-süz.
func (in *Inflector) formed(word string) []stem {
	word = in.grammar.Plain(word)
	var stems []stem
	for cut := range word {
		roots := in.image.StemsOf(word[:cut])
		for i := range roots {
			root := in.stemOf(spelling{word[:cut], &roots[i]})
			stems = in.appendFormed(stems, begin(&root, nil), nil, word)
		}
	}
	return stems
}

// appendFormed adds a stem for each way in which a path, with the suffixes that it holds, goes on to spell word.
func (in *Inflector) appendFormed(stems []stem, p path, holds []string, word string) []stem {
	var previous *grammar.Suffix
	if len(holds) > 0 {
		previous = in.grammar.Suffix(holds[len(holds)-1])
	}
	for s := range in.steps(p, anyEdge) {
		next, longer := p.then(s), holds
		if !strings.HasPrefix(word, next.text) {
			continue
		}
		if s.Text != "" {
			longer = append(slices.Clip(holds), s.Suffix.Name)
		}
		if next.text != word {
			stems = in.appendFormed(stems, next, longer, word)
			continue
		}
		if !s.Suffix.FormsWord(previous) || !s.Sound.CanEnd() {
			continue
		}
		for _, last := range in.grammar.Spell(s.Edge, p.Sound) {
			start := grammar.Start{State: s.Next, Sound: last.Sound}
			stems = append(stems, stem{Start: start, text: p.text + last.Text, pos: cmp.Or(s.Suffix.POS, p.stem.pos), holds: longer})
		}
	}
	return stems
}
