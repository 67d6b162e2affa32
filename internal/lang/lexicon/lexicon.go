// Package lexicon reads and writes lists of roots. A line gives a headword,
// its parts of speech and its flags:
//
//	kayıt NOUN voicing drop
//
// The package knows the syntax only; package grammar gives flags their meaning.
package lexicon

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
)

// Entry is a headword in one part of speech.
type Entry struct {
	Lemma string
	POS   POS
	Flags []string
}

// Has reports whether the entry carries the flag.
func (e Entry) Has(flag string) bool { return slices.Contains(e.Flags, flag) }

// Value returns the value of a key=value flag, or "".
func (e Entry) Value(key string) string {
	for _, f := range e.Flags {
		if k, v, ok := strings.Cut(f, "="); ok && k == key {
			return v
		}
	}
	return ""
}

func (e Entry) String() string {
	return strings.Join(append([]string{e.Lemma, e.POS.String()}, e.Flags...), " ")
}

// Lines yields the number and the fields of each line that holds more than a
// # comment. All the language files share this syntax.
func Lines(src string) iter.Seq2[int, []string] {
	return func(yield func(int, []string) bool) {
		n := 0
		for line := range strings.Lines(src) {
			n++
			line, _, _ = strings.Cut(line, "#")
			if f := strings.Fields(line); len(f) > 0 && !yield(n, f) {
				return
			}
		}
	}
}

// Parse reads a list of roots; name labels its errors, all reported at once.
func Parse(name, src string) ([]Entry, error) {
	var entries []Entry
	var errs []error
	for n, f := range Lines(src) {
		e, err := parseLine(f)
		if err != nil {
			errs = append(errs, fmt.Errorf("%s:%d: %w", name, n, err))
		}
		entries = append(entries, e...)
	}
	return entries, errors.Join(errs...)
}

// parseLine expands a line, which may list several headwords and parts of
// speech, each separated by commas.
func parseLine(f []string) ([]Entry, error) {
	if len(f) < 2 {
		return nil, fmt.Errorf("%q has no part of speech; add one, such as NOUN", f[0])
	}
	var entries []Entry
	for name := range strings.SplitSeq(f[1], ",") {
		pos := ParsePOS(name)
		if pos == None {
			return nil, fmt.Errorf("unknown part of speech %q; use one of%s", name, strings.Join(posNames[:], " "))
		}
		for lemma := range strings.SplitSeq(f[0], ",") {
			if lemma == "" {
				return nil, fmt.Errorf("%q has an empty headword; remove the stray comma", f[0])
			}
			entries = append(entries, Entry{lemma, pos, f[2:]})
		}
	}
	return entries, nil
}

// Sort orders entries by headword (bytewise), part of speech and flags.
func Sort(entries []Entry) {
	slices.SortFunc(entries, func(a, b Entry) int {
		return cmp.Or(strings.Compare(a.Lemma, b.Lemma), cmp.Compare(a.POS, b.POS), slices.Compare(a.Flags, b.Flags))
	})
}

// Format writes sorted entries in the syntax that Parse reads, joining
// neighbours that differ only in their part of speech.
func Format(entries []Entry) string {
	var b strings.Builder
	for i := 0; i < len(entries); {
		e := entries[i]
		b.WriteString(e.Lemma)
		for sep := " "; i < len(entries) && entries[i].Lemma == e.Lemma && slices.Equal(entries[i].Flags, e.Flags); i++ {
			b.WriteString(sep + entries[i].POS.String())
			sep = ","
		}
		for _, f := range e.Flags {
			b.WriteString(" " + f)
		}
		b.WriteByte('\n')
	}
	return b.String()
}
