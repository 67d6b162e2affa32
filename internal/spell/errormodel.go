package spell

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/lang/grammar"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
)

// cost is the negative logarithm of a probability, in tenths.
type cost = int32

// What each typo costs. Those from leastEdit up count against a search's number of
// edits; any number of the others may occur.
const (
	missingMark cost = 6  // c for ç
	extraMark   cost = 26 // ç for c
	stretched   cost = 28 // a letter typed again; further repeats are free
	spoken      cost = 22
	undropped   cost = 15 // fikiri for fikri
	apostrophe  cost = 15
	space       cost = 30

	leastEdit    cost = 40 // one of a double letter left out, or a needless apostrophe
	swapped      cost = 52
	faintMissing cost = 42
	missing      cost = 45
	nearKey      cost = 55
	alikeLetter  cost = 62
	extraNearKey cost = 62
	extra        cost = 70
	otherLetter  cost = 80
	firstLetter  cost = 10 // added to an edit at the start of a word
)

const letters = automaton.NumLetters

// wordBreak stands for a space among the letters of a key.
const wordBreak = letters

// letterSet has a bit for each letter of the alphabet.
type letterSet uint32

func (s letterSet) has(letter uint8) bool { return s>>letter&1 != 0 }

// rule is a spoken form. Each element is a set of letters; in meant, the empty
// set is a space.
type rule struct {
	typed, meant []letterSet
	starts, ends bool
}

// fits reports whether the rule's typed form starts at letter i of a word.
func (r *rule) fits(word []uint8, i int) bool {
	end := i + len(r.typed)
	if end > len(word) || r.starts && i > 0 || r.ends && end < len(word) {
		return false
	}
	for k, set := range r.typed {
		if !set.has(word[i+k]) {
			return false
		}
	}
	return true
}

// errorModel says how likely each typo is. It is the parsed spelling.txt.
type errorModel struct {
	substitute  [letters][letters]cost     // by typed and meant letter
	omit        [letters + 1][letters]cost // by the letter before, or wordBreak, and the one left out
	near        [letters]letterSet         // the keys around each
	faint       letterSet
	attached    letterSet // the letters that may follow a name without an apostrophe
	dropped     letterSet // the vowels that a root may lose before a suffix
	auxiliaries map[string]bool
	clitics     map[string]bool
	determiners map[string]bool // by key
	rules       [letters][]rule // by their first typed letter
}

func parseErrorModel(m *automaton.Image, g *grammar.Grammar, src string) (*errorModel, error) {
	h := &errorModel{clitics: map[string]bool{}, determiners: map[string]bool{}, auxiliaries: map[string]bool{}}
	set := func(s string) (mask letterSet) {
		for _, letter := range m.AppendKey(nil, s) {
			mask |= 1 << letter
		}
		return mask
	}
	var alike [letters]letterSet
	for n, f := range lexicon.Lines(src) {
		switch {
		case f[0] == "keyboard":
			h.addKeyboard(m, f[1:])
		case f[0] == "alike":
			for _, group := range f[1:] {
				for _, letter := range m.AppendKey(nil, group) {
					alike[letter] |= set(group)
				}
			}
		case f[0] == "faint" && len(f) == 2:
			h.faint = set(f[1])
		case f[0] == "attached" && len(f) == 2:
			h.attached = set(f[1])
		case f[0] == "dropped" && len(f) == 2:
			h.dropped = set(f[1])
		case f[0] == "determiners":
			for _, word := range f[1:] {
				h.determiners[string(m.AppendKey(nil, word))] = true
			}
		case f[0] == "auxiliaries":
			for _, word := range f[1:] {
				h.auxiliaries[word] = true
			}
		case f[0] == "clitics":
			for _, word := range f[1:] {
				h.clitics[word] = true
			}
		case f[0] == "spoken" && len(f) == 3 && strings.Trim(f[1], "^$") != "":
			r := rule{pattern(g, strings.Trim(f[1], "^$")), pattern(g, f[2]), f[1][0] == '^', strings.HasSuffix(f[1], "$")}
			// What is typed may lack its marks too.
			for i, class := range r.typed {
				for letter, l := range m.Letters {
					if class.has(uint8(letter)) && l.Rune >= utf8.RuneSelf {
						r.typed[i] |= 1 << l.Twin
					}
				}
			}
			for letter := range letters {
				if r.typed[0].has(uint8(letter)) {
					h.rules[letter] = append(h.rules[letter], r)
				}
			}
		default:
			return nil, fmt.Errorf("spelling.txt:%d: unknown or incomplete rule %q", n, f[0])
		}
	}
	for typed, l := range m.Letters {
		for meant := range letters {
			c := otherLetter
			switch {
			case meant == typed:
				c = 0
			case meant == int(l.Twin) && l.Rune < utf8.RuneSelf:
				c = missingMark
			case meant == int(l.Twin):
				c = extraMark
			case h.near[typed].has(uint8(meant)):
				c = nearKey
			case alike[typed].has(uint8(meant)):
				c = alikeLetter
			}
			h.substitute[typed][meant] = c
		}
	}
	h.fillOmit()
	return h, nil
}

func (h *errorModel) fillOmit() {
	for before := range h.omit {
		for letter := range letters {
			c := missing
			if letter == before {
				c = leastEdit
			} else if h.faint.has(uint8(letter)) {
				c = faintMissing
			}
			h.omit[before][letter] = c
		}
	}
}

func pattern(g *grammar.Grammar, s string) (sets []letterSet) {
	for _, r := range s {
		var set letterSet
		for letter, l := range g.Alphabet {
			if l == r || g.Abstract(l) == r {
				set |= 1 << letter
			}
		}
		sets = append(sets, set)
	}
	return sets
}

func (h *errorModel) addKeyboard(m *automaton.Image, rows []string) {
	var above []uint8
	for _, row := range rows {
		keys := m.AppendKey(nil, row)
		for i, key := range keys {
			for _, others := range [][]uint8{keys[max(i-1, 0):i], above[min(i, len(above)):min(i+2, len(above))]} {
				for _, other := range others {
					h.near[key] |= 1 << other
					h.near[other] |= 1 << key
				}
			}
		}
		above = keys
	}
}
