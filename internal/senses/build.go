package senses

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/govde-nlp/govde/internal/format/decode"
	"github.com/govde-nlp/govde/internal/sys/flat"
)

// A builder gathers what a source says, and what is wrong with it.
type builder struct {
	name      string
	faults    decode.Faults
	meanings  []Meaning
	related   map[int][]string // IDs, by meaning
	headwords []*draft
	byName    map[headwordName]*draft
}

// A verb is not the same headword as a noun that is spelled like it.
type headwordName struct {
	written string
	number  uint32 // 0 if the source has none
	verb    bool
}

type draft struct {
	headwordName
	key    string
	senses []senseRecord
}

func newBuilder(name string) *builder {
	return &builder{name: name, related: map[int][]string{}, byName: map[headwordName]*draft{}}
}

func (b *builder) faultf(line int, format string, args ...any) {
	b.faults.Add(b.name, line, fmt.Errorf(format, args...))
}

// addSense gives the latest meaning to a headword. A number that is 0 is counted here.
func (b *builder) addSense(written string, headwordNumber, senseNumber uint32) {
	meaning := len(b.meanings) - 1
	name := headwordName{written, headwordNumber, b.meanings[meaning].POS == "VERB"}
	h := b.byName[name]
	if h == nil {
		h = &draft{headwordName: name, key: fold(written)}
		h.number = cmp.Or(headwordNumber, uint32(len(b.headwords)+1))
		b.byName[name], b.headwords = h, append(b.headwords, h)
	}
	if n := len(h.senses); n == 0 || h.senses[n-1].Meaning != uint32(meaning) {
		h.senses = append(h.senses, senseRecord{uint32(meaning), cmp.Or(senseNumber, uint32(n+1))})
	}
}

// A pool is the text section.
type pool []byte

func (p *pool) add(s string) span {
	*p = append(*p, s...)
	return span{uint32(len(*p) - len(s)), uint32(len(s))}
}

func (b *builder) compile() (*Set, error) {
	if err := b.faults.Err(); err != nil {
		return nil, err
	}
	if len(b.headwords) == 0 {
		return nil, fmt.Errorf("%s: there are no senses in it; give a line for each: a headword, a tab and its meaning", b.name)
	}
	var (
		text      pool
		headwords []headwordRecord
		senses    []senseRecord
		meanings  []meaningRecord
		links     []uint32
	)
	slices.SortStableFunc(b.headwords, func(x, y *draft) int { return strings.Compare(x.key, y.key) })
	for _, h := range b.headwords {
		slices.SortStableFunc(h.senses, func(x, y senseRecord) int { return cmp.Compare(x.Number, y.Number) })
		key := text.add(h.key)
		written := key
		if h.written != h.key {
			written = text.add(h.written)
		}
		headwords = append(headwords, headwordRecord{key, written, span{uint32(len(senses)), uint32(len(h.senses))}, h.number})
		senses = append(senses, h.senses...)
	}
	byID := make(map[string]uint32, len(b.meanings))
	for i, m := range b.meanings {
		byID[m.ID] = uint32(i)
	}
	for i, m := range b.meanings {
		first := len(links)
		for _, id := range b.related[i] {
			// An excerpt of a wordnet has links that lead out of it.
			if to, ok := byID[id]; ok && id != "" {
				links = append(links, to)
			}
		}
		meanings = append(meanings, meaningRecord{
			text.add(m.ID), text.add(m.POS), text.add(m.Text), text.add(m.Source),
			text.add(strings.Join(m.Words, "\n")), text.add(strings.Join(m.Examples, "\n")),
			span{uint32(first), uint32(len(links) - first)},
		})
	}
	data, err := format.Pack(text, flat.Bytes(headwords), flat.Bytes(senses), flat.Bytes(meanings), flat.Bytes(links))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", b.name, err)
	}
	return openCompiled(data)
}

// WithoutExamples returns a compiled file that lacks some example sentences, so
// that choosing can be measured on them.
func (s *Set) WithoutExamples(drop func(example string) bool) ([]byte, error) {
	text, meanings := pool(s.text), slices.Clone(s.meanings)
	for i, m := range meanings {
		kept := strings.Join(slices.DeleteFunc(s.list(m.Examples), drop), "\n")
		meanings[i].Examples.Len = uint32(copy(cut(text, m.Examples), kept))
	}
	return format.Pack(text, flat.Bytes(s.headwords), flat.Bytes(s.senses), flat.Bytes(meanings), flat.Bytes(s.links))
}
