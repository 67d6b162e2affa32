package grammar

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/govde-nlp/govde/internal/lang/lexicon"
)

// Start is where a stem's suffixes begin.
type Start struct {
	State *State
	Sound Sound
}

// Stem is one spelling of a root, without circumflexes.
type Stem struct {
	Text string
	Start
}

// Flags that the code reads. Any other flag must be one that a start rule names.
var (
	soundFlags = []string{"voicing", "drop", "double", "either", "front", "strict", "preferred", "rare", "rivalled"}
	valueFlags = []string{"base", "sounds", "from", "for"}
)

// Stems returns every spelling of an entry with the state that it starts in.
func (g *Grammar) Stems(e lexicon.Entry) ([]Stem, error) {
	word := g.Plain(e.Lemma)
	var stems []Stem
	regular := true
	for _, flag := range e.Flags {
		spelling, name, ok := strings.Cut(flag, ">")
		if !ok {
			if !g.Knows(flag) {
				return nil, fmt.Errorf("%s: unknown flag %q", e.Lemma, flag)
			}
			continue
		}
		state := g.states[name]
		if state == nil {
			return nil, fmt.Errorf("%s: there is no state %q", e.Lemma, name)
		}
		spelling, extra := strings.CutPrefix(spelling, "+")
		regular = regular && extra
		if spelling == "" {
			stems = append(stems, g.spell(e, word, state)...)
			continue
		}
		// An irregular spelling that has lost its vowels keeps the headword's harmony.
		sound := g.SoundOf(word, e.Has("front"))
		for _, r := range spelling {
			sound = g.then(sound, r)
		}
		stems = append(stems, Stem{spelling, Start{state, sound}})
	}
	if base := g.Plain(e.Value("base")); base != "" {
		stems = append(stems, Stem{word, Start{g.compound[0], g.SoundOf(word, false)}})
		stems = append(stems, g.spell(e, base, g.compound[1])...)
		regular = false
	}
	for _, r := range g.starts {
		fits := r.flag == "*" || e.Has(r.flag) || r.flag == "one-syllable" && g.Syllables(word) == 1 || r.flag == "no-vowel" && g.Syllables(word) == 0
		if fits && (r.pos == lexicon.None || r.pos == e.POS) && (r.also || regular) {
			stems = append(stems, g.spell(e, word, r.state)...)
			regular = regular && r.also
		}
	}
	return stems, nil
}

// Knows reports whether an entry may have the flag.
func (g *Grammar) Knows(flag string) bool {
	if _, state, ok := strings.Cut(flag, ">"); ok {
		return g.states[state] != nil
	}
	if key, value, ok := strings.Cut(flag, "="); ok {
		return value != "" && slices.Contains(valueFlags, key)
	}
	return slices.Contains(soundFlags, flag) || slices.ContainsFunc(g.starts, func(r startRule) bool { return r.flag == flag })
}

// spell applies an entry's sound flags to word.
func (g *Grammar) spell(e lexicon.Entry, word string, state *State) []Stem {
	sound := g.SoundOf(word, e.Has("front"))
	if spoken := e.Value("sounds"); spoken != "" {
		sound = g.SoundOf(spoken, e.Has("front"))
	}
	stems := []Stem{{word, Start{state, sound}}}
	if changed := g.BeforeVowel(word, e); changed != word {
		last, _ := utf8.DecodeLastRuneInString(changed)
		soft := g.then(sound, last)
		soft.Need = Vowel
		stems = append(stems, Stem{changed, Start{state, soft}})
		if !e.Has("either") {
			stems[0].Sound.Need = NoVowel
		}
	}
	if start, end := g.LastVowel(word); e.POS == lexicon.Verb && end == len(word) && g.Syllables(word) > 1 {
		// The suffix rounds by the vowel before the lost one, but is front or back as
		// the lost one was: oyn-uyor, roll-üyor, googlel-ıyor.
		before, front := word[:start], g.front[firstRune(word[start:])] == 0
		for back, fronted := range g.front {
			before = strings.ReplaceAll(before, string(fronted), string(back))
		}
		narrow := g.SoundOf(before, front)
		narrow.Need = Narrowing
		stems = append(stems, Stem{word[:start], Start{state, narrow}})
	}
	return stems
}

// BeforeVowel returns how a plain word with the entry's flags is spelled before a vowel.
func (g *Grammar) BeforeVowel(word string, e lexicon.Entry) string {
	if start, end := g.LastVowel(word); e.Has("drop") && end < len(word) {
		word = word[:start] + word[end:]
	}
	if e.Has("voicing") {
		word = g.Voice(word)
	}
	if e.Has("double") {
		last, _ := utf8.DecodeLastRuneInString(word)
		word += string(last)
	}
	return word
}
