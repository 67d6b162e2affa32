package normalize

import (
	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/lang/grammar"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
)

// maxSpellings bounds the spellings of one word.
const maxSpellings = 16

// A spelling is one way to put diacritics on a word.
type spelling struct {
	key      string
	listed   cost  // in the frequency list
	odd      uint8 // how rare its plainest reading as a common word is, up to unread
	name     bool  // it is a name, whole or derived
	nameEnds int   // it is a name of this length with suffixes that need an apostrophe
	hat      bool  // a root of it has a circumflex
	misspelt bool  // the lexicon lists it as a misspelling
}

// unread is the oddness of a spelling that is no correct common word.
const unread = grammar.FarFetched

func (s *spelling) common() bool { return s.odd < unread }

// usual reports whether the spelling is a common word with no very rare suffix.
func (s *spelling) usual() bool { return s.odd < unread-1 }

func (s *spelling) known() bool { return s.common() || s.name || s.nameEnds > 0 }

// cost says how unlikely the spelling is for a word with or without a capital.
func (s *spelling) cost(capital bool) cost {
	const oddStep, lowerName, noWord = 50, 100, 120
	c := s.listed
	if c == unlisted && (!capital || !s.name) {
		c += oddStep * cost(s.odd)
	}
	switch {
	case s.common() || capital:
		return c
	case s.known():
		return c + lowerName
	}
	return c + noWord
}

// search walks the image along a key, trying both twins for each loose letter.
type search struct {
	image *automaton.Image
	typed string
	loose uint64
	key   [maxLetters]uint8
	found []spelling
}

// spellings returns the spellings of a key that the grammar reads or the frequency list has.
func (n *Normalizer) spellings(key string, loose uint64) []spelling {
	if len(key) >= maxLetters {
		return nil
	}
	s := search{image: n.image, typed: key, loose: loose}
	s.walk(n.image.Roots.Stems, 0, nil, 0)
	for f := range n.forms.alike(key) {
		if fits(f.key, key, loose) {
			found := s.add([]byte(f.key))
			found.listed = min(found.listed, f.cost)
		}
	}
	return s.found
}

// walk goes on from letter i: in the trie if stem is nil, and else in its suffixes.
func (s *search) walk(node automaton.Node, i int, stem *automaton.Stem, stemLength int) {
	m := s.image
	if stem == nil {
		for at := m.Payload(node); at != 0; at++ {
			s.walk(m.Stems[at].Suffixes, i, &m.Stems[at], i)
			if m.Stems[at].Info&automaton.StemLast != 0 {
				break
			}
		}
	}
	if i == len(s.typed) {
		if stem != nil && m.Payload(node) != 0 && len(s.found) < maxSpellings {
			s.accept(node, stem, stemLength)
		}
		return
	}
	letter := s.typed[i]
	for range 1 + s.loose>>i&1 {
		if next := m.Step(node, letter); next != 0 {
			s.key[i] = letter
			s.walk(next, i+1, stem, stemLength)
		}
		letter = m.Letters[letter].Twin
	}
}

func (s *search) accept(node automaton.Node, stem *automaton.Stem, stemLength int) {
	m, key := s.image, s.key[:len(s.typed)]
	for _, number := range m.TagsAt(node) {
		tag := &m.Tags[number]
		if tag.Cost >= unread {
			continue
		}
		found := s.add(key)
		found.hat = found.hat || stem.Info&automaton.StemHat != 0
		switch {
		case stem.Misspelt(m):
			found.misspelt = true
		case stem.POS() != lexicon.Propn && stem.Info&automaton.StemRare != 0:
			found.odd = min(found.odd, tag.Cost+2)
		case stem.POS() != lexicon.Propn:
			found.odd = min(found.odd, tag.Cost)
		case stemLength == len(key) || m.Letters[key[stemLength]].Rune == 'l':
			found.name = true // Ankara, Ankaralı, Türkler
		case tag.Cost == 0 && stem.Info&automaton.StemHeadword != 0:
			found.nameEnds = max(found.nameEnds, stemLength)
		}
	}
}

func (s *search) add(key []uint8) *spelling {
	for i := range s.found {
		if s.found[i].key == string(key) {
			return &s.found[i]
		}
	}
	text := s.typed
	if text != string(key) {
		text = string(key)
	}
	s.found = append(s.found, spelling{key: text, listed: unlisted, odd: unread})
	return &s.found[len(s.found)-1]
}

// likeliest returns the likeliest spelling of a key as a usual word. There, ı may stand for i too.
func (n *Normalizer) likeliest(key string) (best guess) {
	const changed, dotted = 30, 100
	for _, s := range n.spellings(key, n.loose(key)|n.dotlessIn(key)) {
		c := s.cost(false)
		if s.key != key {
			c += changed
		}
		if !fits(s.key, key, n.loose(key)) {
			c += dotted
		}
		if s.usual() || s.listed < unlisted && (s.common() || s.name) {
			best = better(best, guess{s.key, c})
		}
	}
	return best
}

// A guess is what a word may stand for. The zero value is no guess.
type guess struct {
	key  string
	cost cost
}

func (g guess) plus(c cost) guess { return guess{g.key, g.cost + c} }

func better(a, b guess) guess {
	if a.key == "" || b.key != "" && b.cost < a.cost {
		return b
	}
	return a
}
