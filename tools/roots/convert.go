package main

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/govde-nlp/govde/internal/lang/grammar"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
)

// Pronouns, conjunctions and the other closed classes are left out: the source
// mixes them with inflected forms, so corrections.txt lists them in full.
var sourcePOS = map[string]lexicon.POS{
	"CL_ISIM": lexicon.Noun, "CL_ISIN": lexicon.Noun, "IS_OA": lexicon.Propn, "IS-OA": lexicon.Propn,
	"IS_KIS": lexicon.Propn, "IS_ADJ": lexicon.Adj, "IS_PUREADJ": lexicon.Adj, "IS_ADVERB": lexicon.Adv,
	"IS_DUP": lexicon.Adv, "CL_FIIL": lexicon.Verb, "IS_INTERJ": lexicon.Intj,
}

var (
	usable = regexp.MustCompile(`^\pL[\pL\d'&-]+$`)
	// Today's spelling keeps a circumflex where it softens k or g: kâğıt, rüzgâr.
	softened = regexp.MustCompile(`^[^âîû]*[kg][âû][^âîû]*$`)
)

// headword is one line of the source: all homographs' flags together.
type headword map[string]bool

func (h headword) any(flags ...string) bool {
	return slices.ContainsFunc(flags, func(f string) bool { return h[f] })
}

type converter struct {
	*grammar.Grammar
	words map[string]headword
	parts map[string][]string // by plain spelling: root and suffixes
}

func convert(g *grammar.Grammar, dictionary, morphology string) []lexicon.Entry {
	c := converter{g, map[string]headword{}, map[string][]string{}}
	for _, f := range lexicon.Lines(dictionary) {
		if !usable.MatchString(f[0]) {
			continue
		}
		if c.words[f[0]] == nil {
			c.words[f[0]] = headword{}
		}
		for _, flag := range f[1:] {
			c.words[f[0]][flag] = true
		}
	}
	for _, f := range lexicon.Lines(morphology) {
		if len(f) == 2 {
			c.parts[g.Plain(f[0])] = strings.Split(f[1], "+")
		}
	}
	c.mergeCircumflexes()
	var entries []lexicon.Entry
	for word, h := range c.words {
		seen := map[lexicon.POS]bool{lexicon.None: true}
		for flag := range h {
			if pos := sourcePOS[flag]; !seen[pos] {
				seen[pos] = true
				entries = append(entries, lexicon.Entry{Lemma: word, POS: pos, Flags: c.flags(g.Plain(word), pos, h)})
			}
		}
	}
	lexicon.Sort(entries)
	return dropPlurals(entries)
}

// dropPlurals removes the nouns that are only the plural of another, such as
// çocuklar and denizyıldızları. Names of families in -giller stay.
func dropPlurals(entries []lexicon.Entry) []lexicon.Entry {
	plurals := map[string]bool{}
	for _, e := range entries {
		if base := e.Value("base"); base != "" {
			plurals[base+"ları"], plurals[base+"leri"] = true, true
		} else if e.POS == lexicon.Noun || e.POS == lexicon.Adj {
			plurals[e.Lemma+"lar"], plurals[e.Lemma+"ler"] = true, true
		}
	}
	return slices.DeleteFunc(entries, func(e lexicon.Entry) bool {
		derived := e.Value("from") != "" || e.Has("plural") || e.Has("possessed")
		return e.POS == lexicon.Noun && plurals[e.Lemma] && derived && !strings.HasSuffix(e.Lemma, "giller")
	})
}

// mergeCircumflexes leaves one headword where the source spells it several
// ways. True pairs, such as kar and kâr, are parted again in corrections.txt.
func (c converter) mergeCircumflexes() {
	spellings := map[string][]string{}
	for _, word := range slices.Sorted(maps.Keys(c.words)) {
		spellings[c.Plain(word)] = append(spellings[c.Plain(word)], word)
	}
	for plain, words := range spellings {
		if len(words) == 1 {
			continue
		}
		kept, merged := plain, headword{}
		for _, word := range words {
			if softened.MatchString(word) && utf8.RuneCountInString(word) > 3 {
				kept = word
			}
			maps.Copy(merged, c.words[word])
			delete(c.words, word)
		}
		c.words[kept] = merged
	}
}

func (c converter) flags(word string, pos lexicon.POS, h headword) []string {
	var flags []string
	switch {
	case pos == lexicon.Verb:
		flags = c.verbFlags(word, h)
	case pos == lexicon.Intj:
	case h["IS_BILEŞ"] && pos != lexicon.Adv && !strings.HasSuffix(word, "ci"):
		flags = c.compoundFlags(word, pos, h)
	default:
		flags = c.nominalFlags(word, pos, h)
	}
	if parts := c.parts[word]; len(parts) > 1 && pos != lexicon.Propn {
		// The source writes suffixes with capitals for the letters that vary.
		if last := parts[len(parts)-1]; last != strings.ToLower(last) {
			flags = append(flags, "from="+strings.ReplaceAll(last, "H", "I"))
		}
	}
	return flags
}

func (c converter) verbFlags(word string, h headword) []string {
	var flags []string
	if h["F_SD"] {
		// Every long verb that voices is a compound of et, and has its aorist.
		flags = append(flags, "voicing")
		if c.Syllables(word) > 1 {
			flags = append(flags, "aorist-ar")
		}
	}
	if h["F_UD"] {
		flags = append(flags, "+"+c.BeforeVowel(word, lexicon.Entry{Flags: []string{"drop"}})+">Passive")
	}
	return flags
}

func (c converter) nominalFlags(word string, pos lexicon.POS, h headword) []string {
	var flags []string
	add := func(flag string, when bool) {
		if when {
			flags = append(flags, flag)
		}
	}
	add("voicing", h.any("IS_SD", "IS_KG", "IS_SDD") && c.Voice(word) != word)
	add("drop", h.any("IS_UD", "IS_UDD", "IS_UDOD") && c.Syllables(word) > 1)
	add("double", h.any("IS_ST", "IS_STT"))
	// Names keep their spelling in writing, whatever is said.
	add("either", len(flags) > 0 && (pos == lexicon.Propn || h.any("IS_SDD", "IS_UDD", "IS_STT")))
	add("front", h.any("IS_UU", "IS_UUU"))
	add("y-buffer", h["IS_SU"])
	add("bare-i", h["IS_SI"] && pos == lexicon.Noun)
	add("plural", h["IS_CA"] && (strings.HasSuffix(word, "ler") || strings.HasSuffix(word, "lar")))
	return flags
}

// compoundFlags finds the base of a compound in -(s)I: the word with its last
// noun put back as the dictionary has it.
func (c converter) compoundFlags(word string, pos lexicon.POS, h headword) []string {
	if pos != lexicon.Noun || strings.HasSuffix(word, "leri") || strings.HasSuffix(word, "ları") {
		return []string{"possessed"}
	}
	if base, ok := strings.CutSuffix(word, "suyu"); ok {
		return []string{"possessed", "+" + base + "suy>Possessive", "+" + base + "su>PronounPlural"}
	}
	start, _ := c.LastVowel(word)
	stem := word[:start]
	if h["IS_B_SI"] {
		return []string{"base=" + strings.TrimSuffix(stem, "s")}
	}
	if parts := c.parts[word]; len(parts) > 2 {
		head := c.Plain(parts[len(parts)-2])
		flags := c.nominalFlags(head, lexicon.Noun, c.words[parts[len(parts)-2]])
		flags = slices.DeleteFunc(flags, func(f string) bool { return !slices.Contains([]string{"voicing", "drop", "double", "front"}, f) })
		if first, ok := strings.CutSuffix(stem, c.BeforeVowel(head, lexicon.Entry{Flags: flags})); ok {
			return append([]string{"base=" + first + head}, flags...)
		}
		if strings.HasSuffix(stem, head+"s") {
			return []string{"base=" + strings.TrimSuffix(stem, "s")}
		}
	}
	if _, size := utf8.DecodeLastRuneInString(stem); h["IS_B_SD"] {
		for _, hard := range "pçtk" {
			if base := stem[:len(stem)-size] + string(hard); c.Voice(base) == stem {
				return []string{"base=" + base, "voicing"}
			}
		}
	}
	return []string{"base=" + stem}
}
