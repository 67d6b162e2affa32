package userdict

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/govde-nlp/govde/internal/editdist"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
)

// line is a line of a word file, as written.
type line struct {
	word      string // one or more words, joined by single spaces
	lemma     string // after =>
	pos       lexicon.POS
	flags     []string
	remove    bool
	protected bool
}

// The parts of speech that are also taken in lower case. The others are words too.
var lowerPOS = []string{"noun", "propn", "verb", "adj", "adv"}

func posOf(field string) lexicon.POS {
	if slices.Contains(lowerPOS, field) {
		field = strings.ToUpper(field)
	}
	return lexicon.ParsePOS(field)
}

// fields splits a line and drops its comment, which starts a field: C# is a word.
func fields(s string) []string {
	f := strings.Fields(s)
	if i := slices.IndexFunc(f, func(s string) bool { return s[0] == '#' }); i >= 0 {
		return f[:i]
	}
	return f
}

// parseLine reads a line that has fields. isFlag tells flags from further words.
func parseLine(raw string, f []string, isFlag func(string) bool) (l line, err error) {
	if !utf8.ValidString(raw) {
		return l, errors.New("this is not UTF-8; save the file as UTF-8")
	}
	joined := strings.Join(f, " ")
	if strings.ContainsFunc(joined, unicode.IsControl) {
		return l, errors.New("it has a control character; remove it")
	}
	if form, lemma, ok := strings.Cut(joined, "=>"); ok {
		l.word, l.lemma = strings.TrimSpace(form), strings.TrimSpace(lemma)
		if l.word == "" || l.lemma == "" || strings.Contains(lemma, "=>") {
			return l, errors.New(`an override needs one form and one lemma; write "form => lemma"`)
		}
		return l, nil
	}
	if slices.Contains(f, "->") || slices.Contains(f, "=") {
		return l, errors.New(`an override is written with =>, as in "form => lemma"`)
	}
	l.remove, l.protected = f[0][0] == '-', f[0][0] == '!'
	if l.remove || l.protected {
		f[0] = f[0][1:]
		if f[0] == "" {
			f = f[1:]
		}
		if len(f) == 0 {
			return l, fmt.Errorf("no word follows the %s; add one, or delete the line", joined)
		}
	}
	// A tab ends the word, so what follows one cannot pass for part of a phrase.
	end := len(f)
	if _, after, ok := strings.Cut(strings.TrimLeft(raw, "-! \t"), "\t"); ok {
		end = max(1, len(f)-len(fields(after)))
	}
	if i := slices.IndexFunc(f[1:end], func(s string) bool { return posOf(s) != lexicon.None }); i >= 0 {
		end = 1 + i
	} else {
		for end > 1 && isFlag(f[end-1]) {
			end--
		}
	}
	l.word, l.flags = strings.Join(f[:end], " "), f[end:]
	if len(l.flags) > 0 {
		l.pos = posOf(l.flags[0])
		isCount := strings.Trim(l.flags[0], "0123456789") == ""
		if l.pos != lexicon.None || isCount {
			l.flags = l.flags[1:]
		}
	}
	if slices.Equal(l.flags, []string{"protected"}) {
		l.protected, l.flags = true, nil
	}
	return l, l.check(f[:end], isFlag)
}

func (l *line) check(words []string, isFlag func(string) bool) error {
	// A word in capitals after one that is not, or next to a name of a part of speech, is meant as one.
	if last := words[len(words)-1]; l.pos == lexicon.None && len(words) > 1 && len(last) > 2 && strings.Trim(last, "ABCDEFGHIJKLMNOPQRSTUVWXYZ,") == "" {
		near := slices.ContainsFunc(lowerPOS, func(name string) bool {
			return len(last) > 3 && editdist.Distance(name, strings.ToLower(last), true) <= 1
		})
		if near || words[0] == strings.ToLower(words[0]) {
			return fmt.Errorf("%q is no part of speech; use NOUN, PROPN, ADJ, ADV or VERB, or add one after it if it belongs to the phrase", last)
		}
	}
	for _, flag := range l.flags {
		if !isFlag(flag) {
			return fmt.Errorf("%q is neither a part of speech nor a flag; use one such as NOUN, voicing, drop, double or front", flag)
		}
	}
	if len(l.flags) > 0 && (l.remove || l.protected) {
		return errors.New("a removed or protected word takes no flags; delete them")
	}
	return nil
}
