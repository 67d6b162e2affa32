package grammar

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/govde-nlp/govde/internal/lang/lexicon"
)

// Need is what a spelling demands of whatever follows it.
type Need uint8

// A root or suffix with two spellings gives each the need that selects it.
const (
	Anything  Need = iota
	Vowel          // kitab-ı
	NoVowel        // kitap, kitap-ta
	Narrowing      // bekl-iyor
)

// Sound is all that a suffix needs to know about the letters before it.
type Sound struct {
	Harmony uint8 // which harmony line the last vowel is on
	Last    uint8 // the last letter's classes, one bit each
	Need    Need
}

// Letter classes. The file's first class is the vowels; a letter in no class
// is in "other".
const (
	vowelClass = 1
	otherClass = 1 << 7
)

type pair struct{ from, to string }

// sounds holds the parsed sound rules.
type sounds struct {
	Alphabet []rune
	ASCII    map[rune]rune // the letter that an ASCII one may stand for

	classes    map[string]uint8
	class      map[rune]uint8
	plain      map[rune]rune
	front      map[rune]rune
	harmony    map[rune]uint8
	vowels     []map[rune]rune // by harmony: what each capital vowel becomes
	assimilate map[rune][2]rune
	soften     map[rune][2]rune
	voicing    []pair
	spelled    string

	// letters holds class, plain and harmony once more, since maps would take most
	// of the time that a user's dictionary adds to the start.
	letters [0x180]letter
}

type letter struct {
	plain          rune  // 0 if it is plain
	class, harmony uint8 // harmony is 1 + the line, or 0
}

func (s *sounds) letter(r rune) letter {
	if uint(r) < uint(len(s.letters)) {
		return s.letters[r]
	}
	return letter{}
}

func parseSounds(name, src string) (*sounds, error) {
	s := &sounds{
		classes: map[string]uint8{}, class: map[rune]uint8{}, plain: map[rune]rune{}, front: map[rune]rune{},
		harmony: map[rune]uint8{}, assimilate: map[rune][2]rune{}, soften: map[rune][2]rune{},
	}
	for n, f := range lexicon.Lines(src) {
		if err := s.parseRule(f[0], f[1:]); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, n, err)
		}
	}
	if s.classes["vowel"] != vowelClass || len(s.vowels) == 0 {
		return nil, fmt.Errorf("%s: the first class must be \"vowel\", and a harmony line is needed", name)
	}
	for r := range rune(len(s.letters)) {
		s.letters[r] = letter{plain: s.plain[r], class: s.class[r]}
		if h, ok := s.harmony[r]; ok {
			s.letters[r].harmony = 1 + h
		}
	}
	s.classes["other"], s.classes["consonant"] = otherClass, ^uint8(vowelClass)
	return s, nil
}

func (s *sounds) parseRule(kind string, args []string) error {
	var letters []rune
	var pairs []pair
	changes := map[rune]rune{}
	for _, a := range args {
		if from, to, ok := strings.Cut(a, "="); ok {
			pairs = append(pairs, pair{from, to})
			changes[firstRune(from)] = firstRune(to)
		} else {
			letters = append(letters, firstRune(a))
		}
	}
	switch {
	case kind == "class" && len(letters) > 1:
		if len(s.classes) == 7 {
			return errors.New("at most seven classes fit")
		}
		bit := uint8(1) << len(s.classes)
		s.classes[args[0]] = bit
		for _, r := range letters[1:] {
			s.class[r] |= bit
		}
	case kind == "harmony":
		for _, r := range letters {
			s.harmony[r] = uint8(len(s.vowels))
		}
		s.vowels = append(s.vowels, changes)
	case kind == "alphabet":
		s.Alphabet = letters
	case kind == "ascii":
		s.ASCII = changes
	case kind == "plain":
		s.plain = changes
	case kind == "front":
		s.front = changes
	case kind == "voicing":
		s.voicing = pairs
	case kind == "spelled" && len(args) == 1:
		s.spelled = args[0]
	case kind == "assimilate" && len(letters) == 3:
		s.assimilate[letters[0]] = [2]rune(letters[1:])
	case kind == "soften" && len(letters) == 3:
		s.soften[letters[0]] = [2]rune(letters[1:])
	default:
		return fmt.Errorf("unknown or incomplete rule %q", kind)
	}
	return nil
}

func firstRune(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

// Plain returns word without its circumflexes.
func (s *sounds) Plain(word string) string {
	return strings.Map(func(r rune) rune {
		if p := s.letter(r).plain; p != 0 {
			return p
		}
		return r
	}, word)
}

// IsVowel reports whether r is a vowel without a circumflex.
func (s *sounds) IsVowel(r rune) bool { return s.letter(r).class&vowelClass != 0 }

// Syllables counts the vowels of a plain word.
func (s *sounds) Syllables(word string) int {
	n := 0
	for _, r := range word {
		if s.IsVowel(r) {
			n++
		}
	}
	return n
}

// then returns the sound after one more letter.
func (s *sounds) then(c Sound, r rune) Sound {
	l := s.letter(r)
	if l.harmony != 0 {
		c.Harmony = l.harmony - 1
	}
	c.Last = l.class
	if c.Last == 0 {
		c.Last = otherClass
	}
	c.Need = Anything
	return c
}

// SoundOf returns the sound at the end of a plain word; with front, as though
// its last vowel were a front one.
func (s *sounds) SoundOf(word string, front bool) Sound {
	if s.Syllables(word) == 0 {
		word += s.spelled
	}
	var c Sound
	for _, r := range word {
		if front && s.front[r] != 0 {
			r = s.front[r]
		}
		c = s.then(c, r)
	}
	return c
}

// Sounds lists every sound that a word can end in, needing nothing.
func (s *sounds) Sounds() []Sound {
	lasts := []uint8{otherClass}
	for _, c := range s.class {
		lasts = append(lasts, c)
	}
	slices.Sort(lasts)
	lasts = slices.Compact(lasts)
	var all []Sound
	for h := range s.vowels {
		for _, last := range lasts {
			all = append(all, Sound{Harmony: uint8(h), Last: last})
		}
	}
	return all
}

// Abstract returns the capital that r is a spelling of (A for a and e, D for d
// and t), or r itself.
func (s *sounds) Abstract(r rune) rune {
	for _, changes := range s.vowels {
		for capital, v := range changes {
			if v == r {
				return capital
			}
		}
	}
	for _, rules := range []map[rune][2]rune{s.assimilate, s.soften} {
		for capital, letters := range rules {
			if letters[0] == r || letters[1] == r {
				return capital
			}
		}
	}
	return r
}

// Harmonize returns what a suffix's vowel becomes after a sound.
func (s *sounds) Harmonize(vowel rune, after Sound) rune {
	return s.vowels[after.Harmony][s.Abstract(vowel)]
}

// Harden returns the letter that r is the softened form of, or r itself.
func (s *sounds) Harden(r rune) rune {
	for _, letters := range s.soften {
		if letters[1] == r {
			return letters[0]
		}
	}
	return r
}

// Widen returns the vowel that a suffix loses where r takes its place: a for the ı
// of -lıyor. It returns 0 unless r is a narrow vowel.
func (s *sounds) Widen(r rune) rune {
	if s.Abstract(r) != 'I' {
		return 0
	}
	return s.vowels[s.harmony[r]]['A']
}

// Voice returns word with its ending voiced, or word itself if no rule fits.
func (s *sounds) Voice(word string) string {
	for _, p := range s.voicing {
		if rest, ok := strings.CutSuffix(word, p.from); ok {
			return rest + p.to
		}
	}
	return word
}

// LastVowel returns the byte range of the last vowel of word, or 0, 0.
func (s *sounds) LastVowel(word string) (start, end int) {
	for i, r := range word {
		if s.IsVowel(r) {
			start, end = i, i+utf8.RuneLen(r)
		}
	}
	return start, end
}

// Spelling is one way to write a suffix, and the sound that it leaves.
type Spelling struct {
	Text  string
	Sound Sound
}

// Spell returns the spellings of an edge's suffix after the sound c: none if
// it cannot follow, two if its last letter depends on what comes next.
func (s *sounds) Spell(e *Edge, c Sound) []Spelling {
	if c.Last&e.after == 0 {
		return nil
	}
	if len(e.form) == 0 {
		return []Spelling{{"", c}}
	}
	afterVowel := c.Last&vowelClass != 0
	if e.narrows && afterVowel || !e.narrows && c.Need == Narrowing {
		return nil
	}
	var text []rune
	now, before := c, c
	for i, r := range e.form {
		if v, ok := s.vowels[now.Harmony][r]; ok {
			r = v
		} else if a, ok := s.assimilate[r]; ok {
			r = a[0]
			if now.Last&s.classes["voiceless"] != 0 {
				r = a[1]
			}
		} else if k, ok := s.soften[r]; ok {
			r = k[0]
		}
		// A buffer letter keeps two vowels, or two consonants, apart.
		if i == 0 && e.buffer && s.IsVowel(r) == afterVowel {
			continue
		}
		text = append(text, r)
		before, now = now, s.then(now, r)
	}
	if len(text) == 0 || c.Need == Vowel && !s.IsVowel(text[0]) || c.Need == NoVowel && s.IsVowel(text[0]) {
		return nil
	}
	whole, cut := string(text), string(text[:len(text)-1])
	if k, ok := s.soften[e.form[len(e.form)-1]]; ok {
		soft := s.then(before, k[1])
		now.Need, soft.Need = NoVowel, Vowel
		return []Spelling{{whole, now}, {cut + string(k[1]), soft}}
	}
	if now.Last&vowelClass != 0 && cut != "" {
		before.Need = Narrowing
		return []Spelling{{whole, now}, {cut, before}}
	}
	return []Spelling{{whole, now}}
}

// CanEnd reports whether a word may end in this sound.
func (c Sound) CanEnd() bool { return c.Need == Anything || c.Need == NoVowel }
