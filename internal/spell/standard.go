package spell

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/govde-nlp/govde/internal/analysis/inflect"
	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
	"github.com/govde-nlp/govde/internal/lang/turkish"
)

// standard holds the files of the folder turkish/standard.
type standard struct {
	inflector *inflect.Inflector
	mistakes  map[string]mistake // by the wrong start of a word, in lower case
	names     map[string]string  // each Turkish name, and a name that is spelled as it sounds
	endings   []string           // of Turkish names
	unbroken  []string           // words with a capital that take no apostrophe
}

// A mistake is what a wrong spelling stands for.
type mistake struct {
	right    string
	apart    bool // its last word is right, and keeps the suffixes as they are
	drops    bool // only a vowel is too many, and only before another
	good     bool // it is no mistake
	doubtful bool // reported, but never fixed without asking
	whole    bool // it takes no suffix
}

func newStandard(image *automaton.Image) (*standard, error) {
	inflector, err := inflect.New(image)
	if err != nil {
		return nil, err
	}
	st := &standard{inflector: inflector, mistakes: map[string]mistake{}, names: map[string]string{}}
	for line, f := range lexicon.Lines(turkish.StandardWords) {
		for _, entry := range f[1:] {
			if !st.addMistake(image, f[0], entry) {
				return nil, fmt.Errorf("standard/words.txt:%d: there is no rule %q", line, f[0])
			}
		}
	}
	for line, f := range lexicon.Lines(turkish.StandardNames) {
		switch f[0] {
		case "name":
			for _, entry := range f[1:] {
				name, _, _ := strings.Cut(entry, "=")
				st.names[name] = strings.TrimPrefix(entry, name+"=")
			}
		case "ending":
			st.endings = append(st.endings, f[1:]...)
		case "unbroken":
			st.unbroken = append(st.unbroken, f[1:]...)
		default:
			return nil, fmt.Errorf("standard/names.txt:%d: there is no rule %q", line, f[0])
		}
	}
	return st, nil
}

// addMistake reports whether the rule is known.
func (st *standard) addMistake(image *automaton.Image, rule, entry string) bool {
	var m mistake
	entry, m.doubtful = strings.CutSuffix(entry, "?")
	entry, m.whole = strings.CutSuffix(entry, ".")
	wrong := entry
	rule, verb, _ := strings.Cut(rule, "+")
	switch rule {
	case "wrong":
		wrong, entry, _ = strings.Cut(entry, "=")
	case "apart":
		if verb != "" {
			entry += "_" + verb
		}
		wrong, m.apart = strings.ReplaceAll(entry, "_", ""), true
	case "good":
		m.good = true
	case "drops":
		m.drops = true
	default:
		return false
	}
	m.right = strings.ReplaceAll(entry, "_", " ")
	st.mistakes[wrong] = m
	if soft := voiced(image, wrong); soft != wrong && !m.whole && !m.good {
		if strings.Contains(m.right, " ") {
			m.right, m.apart = voiced(image, m.right), true
		}
		st.mistakes[soft] = m
	}
	return true
}

// voiced returns a word with its last letter as it may be before a vowel.
func voiced(image *automaton.Image, word string) string {
	last, size := utf8.DecodeLastRuneInString(word)
	if last >= automaton.NumChars || image.Chars[last]&automaton.CharOther != 0 {
		return word
	}
	soft := image.Letters[image.Chars[last].Letter()].Voiced
	return word[:len(word)-size] + string(rune(image.Letters[soft].Rune))
}
