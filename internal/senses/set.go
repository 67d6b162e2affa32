// Package senses reads a dictionary of meanings, finds the senses of an
// inflected word in it, and chooses the one that fits a sentence.
//
// Every source is compiled into one form, which docs/senses.md describes. That
// holds only the source's own text, so it outlives any grammar or model.
package senses

import (
	"errors"
	"sort"
	"strings"
	"unsafe"

	"github.com/govde-nlp/govde/internal/sys/flat"
)

const (
	sectionText = iota
	sectionHeadwords
	sectionSenses
	sectionMeanings
	sectionLinks
	sections
)

var format = flat.Format{Name: "senses file", Magic: "GOVDESNS", Version: 1, Sections: sections}

// A span is a run of bytes or records in another section.
type span struct{ Start, Len uint32 }

func (p span) within(n int) bool { return uint64(p.Start)+uint64(p.Len) <= uint64(n) }

func cut[T any](all []T, p span) []T { return all[p.Start:][:p.Len] }

type headwordRecord struct {
	Key, Written span
	Senses       span
	Number       uint32
}

type senseRecord struct{ Meaning, Number uint32 }

// Words and Examples hold one item a line.
type meaningRecord struct {
	ID, POS, Text, Source, Words, Examples span
	Links                                  span
}

// A Set is an open dictionary. It is immutable.
type Set struct {
	file      *flat.File
	text      string
	headwords []headwordRecord // by key
	senses    []senseRecord
	meanings  []meaningRecord
	links     []uint32
}

// A Meaning is what the words of a synset share.
type Meaning struct {
	ID, Text, Source string
	POS              string   // as in Universal Dependencies, or "" if the file does not say
	Words            []string // as written
	Examples         []string
}

// A Sense is one meaning of one headword.
type Sense struct {
	Meaning
	Headword       string // as written
	HeadwordNumber int
	Number         int

	index uint32 // of the meaning
}

// IsCompiled reports whether data starts as a compiled senses file does.
func IsCompiled(data []byte) bool { return format.Is(data) }

func openCompiled(data []byte) (*Set, error) {
	file, err := format.Open(data)
	if err != nil {
		return nil, err
	}
	if err := file.Verify(); err != nil {
		return nil, err
	}
	text := file.Section(sectionText)
	s := &Set{
		file:      file,
		text:      unsafe.String(unsafe.SliceData(text), len(text)),
		headwords: flat.View[headwordRecord](file, sectionHeadwords),
		senses:    flat.View[senseRecord](file, sectionSenses),
		meanings:  flat.View[meaningRecord](file, sectionMeanings),
		links:     flat.View[uint32](file, sectionLinks),
	}
	if fault := s.fault(); fault != "" {
		return nil, errors.New("the senses file is damaged: " + fault + "; compile it again")
	}
	return s, nil
}

// fault checks every reference, so that look-ups need not.
func (s *Set) fault() string {
	for i, records := range [][]byte{flat.Bytes(s.headwords), flat.Bytes(s.senses), flat.Bytes(s.meanings), flat.Bytes(s.links)} {
		if len(records) != len(s.file.Section(sectionHeadwords+i)) {
			return "a section ends inside a record"
		}
	}
	for i, h := range s.headwords {
		if !h.Key.within(len(s.text)) || !h.Written.within(len(s.text)) || !h.Senses.within(len(s.senses)) {
			return "a headword points outside it"
		}
		if i > 0 && s.str(s.headwords[i-1].Key) > s.str(h.Key) {
			return "its headwords are out of order"
		}
	}
	for _, sense := range s.senses {
		if uint64(sense.Meaning) >= uint64(len(s.meanings)) {
			return "a sense points outside it"
		}
	}
	for _, m := range s.meanings {
		ok := m.Links.within(len(s.links))
		for _, p := range [...]span{m.ID, m.POS, m.Text, m.Source, m.Words, m.Examples} {
			ok = ok && p.within(len(s.text))
		}
		if !ok {
			return "a meaning points outside it"
		}
	}
	for _, link := range s.links {
		if uint64(link) >= uint64(len(s.meanings)) {
			return "a link points outside it"
		}
	}
	return ""
}

func (s *Set) str(p span) string { return s.text[p.Start:][:p.Len] }

func (s *Set) list(p span) []string {
	if p.Len == 0 {
		return nil
	}
	return strings.Split(s.str(p), "\n")
}

// Bytes returns the compiled file, which must not be changed.
func (s *Set) Bytes() []byte { return s.file.Bytes }

// Counts returns the size of the dictionary. A synset counts once for each of its words.
func (s *Set) Counts() (headwords, senses int) { return len(s.headwords), len(s.senses) }

// Phrases returns each headword of several words once, as written.
func (s *Set) Phrases() []string {
	var phrases []string
	seen := map[string]bool{}
	for _, h := range s.headwords {
		if written := s.str(h.Written); strings.Contains(written, " ") && !seen[written] {
			seen[written] = true
			phrases = append(phrases, written)
		}
	}
	return phrases
}

// Meanings yields every meaning, in the source's order.
func (s *Set) Meanings(yield func(Meaning) bool) {
	for i := range s.meanings {
		if !yield(s.meaning(uint32(i))) {
			return
		}
	}
}

func (s *Set) meaning(i uint32) Meaning {
	m := &s.meanings[i]
	return Meaning{
		ID: s.str(m.ID), Text: s.str(m.Text), Source: s.str(m.Source), POS: s.str(m.POS),
		Words: s.list(m.Words), Examples: s.list(m.Examples),
	}
}

// Lookup returns the senses of a headword, whatever its case and circumflexes.
func (s *Set) Lookup(headword string) []Sense {
	key := fold(headword)
	var found []Sense
	first := sort.Search(len(s.headwords), func(i int) bool { return s.str(s.headwords[i].Key) >= key })
	for _, h := range s.headwords[first:] {
		if s.str(h.Key) != key {
			break
		}
		for _, sense := range cut(s.senses, h.Senses) {
			found = append(found, Sense{s.meaning(sense.Meaning), s.str(h.Written), int(h.Number), int(sense.Number), sense.Meaning})
		}
	}
	return found
}
