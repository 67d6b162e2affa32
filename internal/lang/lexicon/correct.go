package lexicon

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Correct applies a corrections file to roots and returns the sorted result.
//
//	word POS flags    replaces the roots with that headword and part of speech
//	- word [POS]      removes a headword, or one of its parts of speech
//	= word POS        records that a root was looked at, and stays
//	wrong => right    makes a misspelling lead to a headword
//
// A line about a root that is not there is an error, so that none goes stale.
func Correct(roots []Entry, name, src string) ([]Entry, error) {
	c := correction{roots: map[string][]Entry{}, gone: map[rootKey]bool{}}
	for _, e := range roots {
		c.roots[e.Lemma] = append(c.roots[e.Lemma], e)
	}
	var errs []error
	for n, f := range Lines(src) {
		if err := c.apply(f); err != nil {
			errs = append(errs, fmt.Errorf("%s:%d: %w", name, n, err))
		}
	}
	out := c.added
	for _, e := range roots {
		if !c.gone[rootKey{e.Lemma, e.POS}] && !c.gone[rootKey{e.Lemma, None}] {
			out = append(out, e)
		}
	}
	Sort(out)
	return out, errors.Join(errs...)
}

// A rootKey with None stands for every part of speech.
type rootKey struct {
	lemma string
	pos   POS
}

type correction struct {
	roots map[string][]Entry // as they were, by headword
	gone  map[rootKey]bool
	added []Entry
}

func (c *correction) apply(f []string) error {
	switch {
	case len(f) == 3 && f[1] == "=>":
		return c.lead(f[0], f[2])
	case len(f) > 1 && (f[0] == "-" || f[0] == "="):
		return c.judge(f[1:], f[0] == "-")
	}
	entries, err := parseLine(f)
	for _, e := range entries {
		c.gone[rootKey{e.Lemma, e.POS}] = true
	}
	c.added = append(c.added, entries...)
	return err
}

// judge removes or keeps the roots that a line names.
func (c *correction) judge(f []string, remove bool) (err error) {
	var named []Entry
	if len(f) > 1 {
		named, err = parseLine(f)
	} else {
		for lemma := range strings.SplitSeq(f[0], ",") {
			named = append(named, Entry{Lemma: lemma})
		}
	}
	verb := "keep"
	if remove {
		verb = "remove"
	}
	for _, e := range named {
		if !slices.ContainsFunc(c.roots[e.Lemma], func(root Entry) bool { return e.POS == None || e.POS == root.POS }) {
			err = errors.Join(err, fmt.Errorf("there is no root %q to %s", strings.TrimSpace(e.String()), verb))
		}
		if remove {
			c.gone[rootKey{e.Lemma, e.POS}] = true
		}
	}
	return err
}

// lead gives a misspelling the parts of speech of its headword, and the flag for=.
// It keeps its own flags, or else takes those that fit another spelling too.
func (c *correction) lead(wrong, right string) error {
	if len(c.roots[right]) == 0 {
		return fmt.Errorf("there is no root %q to lead to", right)
	}
	c.gone[rootKey{wrong, None}] = true
	for _, e := range c.roots[right] {
		flags := slices.DeleteFunc(slices.Clone(e.Flags), func(f string) bool {
			return !slices.Contains([]string{"voicing", "either", "front", "fixed"}, f) && !strings.HasPrefix(f, ">")
		})
		if i := slices.IndexFunc(c.roots[wrong], func(own Entry) bool { return own.POS == e.POS }); i >= 0 {
			flags = slices.Clone(c.roots[wrong][i].Flags)
		}
		c.added = append(c.added, Entry{wrong, e.POS, append(flags, "for="+right)})
	}
	return nil
}
