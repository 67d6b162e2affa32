package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/govde-nlp/govde/internal/lang/grammar"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
	"github.com/govde-nlp/govde/internal/lang/turkish"
)

// expand returns every form of a Hunspell dictionary whose rules only append.
func expand(aff, dic string) map[string]bool {
	endings := map[string]string{}
	for _, f := range lexicon.Lines(aff) {
		if len(f) == 5 && f[0] == "SFX" {
			endings[f[1]] = f[3]
		}
	}
	forms := map[string]bool{}
	for _, f := range lexicon.Lines(dic) {
		word, rules, _ := strings.Cut(f[0], "/")
		forms[word] = true
		for rule := range strings.SplitSeq(rules, ",") {
			forms[word+endings[rule]] = true
		}
	}
	return forms
}

// The combinations of sound flags that Turkish nouns have.
var patterns = [][]string{
	{}, {"voicing"}, {"front"}, {"drop"}, {"double"}, {"voicing", "front"}, {"voicing", "drop"},
	{"voicing", "double"}, {"drop", "front"}, {"double", "front"},
}

// Endings that start with a vowel, and so show a root's flags; by harmony line.
var probes = [][]string{
	strings.Fields("ı a ın ını ına ında ından ının ıyla ıdır ımız ım"),
	strings.Fields("i e in ini ine inde inden inin iyle idir imiz im"),
	strings.Fields("u a un unu una unda undan unun uyla udur umuz um"),
	strings.Fields("ü e ün ünü üne ünde ünden ünün üyle üdür ümüz üm"),
}

// A pattern is believed when at least this many of its probes are words.
// A shortened or doubled stem often meets another word's forms by chance
// (atıl, atlı), so it needs more.
const enough, chance = 4, 3

// checkFlags gives each noun and adjective the sound flags that its attested
// forms show, and describes the changes.
func checkFlags(g *grammar.Grammar, entries []lexicon.Entry, forms map[string]bool) (changes []string) {
	// Forms of another root are no evidence: kadı does not show that kat voices.
	taken, nouns := map[string]bool{}, map[string]lexicon.Entry{}
	for _, e := range entries {
		if e.POS == lexicon.Noun {
			nouns[g.Plain(e.Lemma)] = e
		}
		if e.POS != lexicon.Propn {
			word := g.Plain(e.Lemma)
			taken[word], taken[g.BeforeVowel(word, e)] = true, true
		}
	}
	support := func(word string, flags []string) (stem string, n int) {
		e := lexicon.Entry{Flags: flags}
		stem = g.BeforeVowel(word, e)
		for _, ending := range probes[g.SoundOf(word, e.Has("front")).Harmony] {
			if forms[stem+ending] && !taken[stem+ending] {
				n++
			}
		}
		return stem, n
	}
	isSound := func(f string) bool { return f == "voicing" || f == "drop" || f == "double" || f == "front" }
	for i, e := range entries {
		word := g.Plain(e.Lemma)
		_, end := g.LastVowel(word)
		if e.POS != lexicon.Noun && e.POS != lexicon.Adj || end == len(word) || end == 0 || e.Value("base") != "" || e.Has("either") {
			continue
		}
		own, had := support(word, e.Flags)
		best, most := []string(nil), max(had, enough-1)
		for _, flags := range patterns {
			stem, n := support(word, flags)
			other := stem != word && stem != own && taken[stem]
			if slices.Contains(flags, "drop") && !mayDrop(word, e) {
				continue
			}
			if slices.Contains(flags, "drop") || slices.Contains(flags, "double") {
				n -= chance
			}
			if n > most && !other && g.Syllables(stem) > 0 {
				best, most = flags, n
			}
		}
		// A rare compound inflects as its last word does: yöre-kent as kent.
		if head, ok := lastWord(word, nouns); ok && best == nil && had == 0 && e.Value("from") == "" && !strings.HasSuffix(word, "k") {
			best = append([]string{}, slices.DeleteFunc(slices.Clone(head.Flags), func(f string) bool { return !isSound(f) })...)
			if g.BeforeVowel(word, lexicon.Entry{Flags: best}) != own {
				best = append(best, slices.DeleteFunc(slices.Clone(e.Flags), func(f string) bool { return !isSound(f) || slices.Contains(best, f) })...)
				best = append(best, "either")
			} else if slices.Contains(best, "front") == e.Has("front") {
				best = nil
			}
		}
		// Roots too rare to be attested follow the rule for long words in k.
		if best == nil && had == 0 && own == word && strings.HasSuffix(word, "k") && end == len(word)-1 && g.Syllables(word) > 1 && !e.Has("front") {
			best = []string{"voicing"}
		}
		if best == nil || had >= enough {
			continue
		}
		// Where the two sources disagree on a voiced ending, writers do too: bloku, bloğu.
		if len(best) == 0 && e.Has("voicing") {
			best = []string{"voicing", "either"}
		}
		entries[i].Flags = append(slices.Clone(best), slices.DeleteFunc(slices.Clone(e.Flags), isSound)...)
		changes = append(changes, fmt.Sprintf("%v => %v", e, entries[i].Flags))
	}
	return changes
}

// mayDrop reports whether a word has the shape of those that lose a vowel:
// underived, with a high vowel before a last consonant that is not k.
func mayDrop(word string, e lexicon.Entry) bool {
	r := []rune(word)
	return e.Value("from") == "" && r[len(r)-1] != 'k' && strings.ContainsRune("ıiuü", r[len(r)-2])
}

// lastWord returns the second noun of a word that is made of two.
func lastWord(word string, nouns map[string]lexicon.Entry) (lexicon.Entry, bool) {
	const shortest = 4 // letters; shorter parts are mostly chance
	r := []rune(word)
	for i := shortest - 1; i <= len(r)-shortest; i++ {
		if head, ok := nouns[string(r[i:])]; ok && nouns[string(r[:i])].Lemma != "" {
			return head, true
		}
	}
	return lexicon.Entry{}, false
}

// markRare flags the roots in ASCII letters that the frequency list knows only
// as another word typed without its Turkish letters, if at all: sekil, seci.
func markRare(g *grammar.Grammar, entries []lexicon.Entry) {
	toASCII := func(r rune) rune {
		for ascii, native := range g.ASCII {
			if r == native {
				return ascii
			}
		}
		return r
	}
	const unseen, muchRarer = 1000, 150 // in hundredths of a power of ten
	rarity, rivals := map[string]int{}, map[string]int{}
	for form, n := range turkish.Forms() {
		if typed := strings.Map(toASCII, form); typed == form {
			rarity[form] = n
		} else if rivals[typed] == 0 {
			rivals[typed] = n
		}
	}
	for i, e := range entries {
		word := g.Plain(e.Lemma)
		rare := strings.Map(toASCII, word) == word && len(word) <= 6 // longer ones seldom fit another word
		endings := []string{"", "lar", "ler"}
		if e.POS == lexicon.Verb {
			endings = []string{"mak", "mek", "ma", "me"}
		}
		for _, ending := range endings {
			n := cmp.Or(rarity[word+ending], unseen)
			rare = rare && (n == unseen || n-cmp.Or(rivals[word+ending], unseen) >= muchRarer)
		}
		if rare {
			entries[i].Flags = append(slices.Clone(e.Flags), "rare")
		}
	}
}

// markNames leaves only the name where a word is listed as a noun too, but is
// mostly inflected after an apostrophe and has no plural, as istanbul is.
func markNames(entries []lexicon.Entry) []lexicon.Entry {
	shares, marked, joined := map[string]float64{}, map[string]float64{}, map[string]float64{}
	for form, n := range turkish.Forms() {
		shares[form] = math.Pow(10, -float64(n)/100)
	}
	for form := range turkish.Forms() {
		if root, suffixes, ok := strings.Cut(form, "'"); ok {
			marked[root], joined[root] = marked[root]+shares[form], joined[root]+shares[root+suffixes]
		}
	}
	names := map[string]bool{}
	for _, e := range entries {
		names[e.Lemma] = names[e.Lemma] || e.POS == lexicon.Propn
	}
	return slices.DeleteFunc(entries, func(e lexicon.Entry) bool {
		const common = 1e-5
		w := e.Lemma
		return e.POS == lexicon.Noun && names[w] && marked[w] > max(common, 4*joined[w]) && shares[w+"lar"]+shares[w+"ler"] == 0
	})
}
