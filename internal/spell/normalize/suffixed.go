package normalize

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// readSuffixed reads a token with an apostrophe at that byte: a name or a number, and its suffixes.
func (r *reader) readSuffixed(e *entry, at int) {
	_, size := utf8.DecodeRuneInString(e.token[at:])
	head, mark := e.token[:at], e.token[at:at+size]
	tail, ok := r.parse(e.token[at+size:])
	if !ok || hasRun(tail.key, stretch) {
		return
	}
	name, isName := r.parse(head)
	if name.native || tail.native {
		e.signs = native
	}
	isSuffix := !tail.native && (tail.lower() || tail.upper() || len(tail.key) == 1)
	add := func(stem, suffixes string, c cost) {
		e.choices = append(e.choices, choice{text: stem + mark + r.spell(suffixes, &tail), cost: c})
	}
	switch {
	case isName && len(name.key) > 1 && !hasRun(name.key, stretch):
		name.capitals |= 1
		var byItself entry
		spellings := r.spellings(name.key, r.loose(name.key)|name.eitherI)
		stems := r.candidates(&byItself, &name, spellings)
		e.signs |= byItself.signs & stripped
		name, _ = r.parse(head)
		r.dropNeedlessHats(&name, spellings)
		if name.text != head {
			e.signs |= stripped // so the typed form is no choice
		}
		var wholes []guess
		for _, stem := range stems {
			suffixes := guess{tail.key, unlisted}
			if isSuffix {
				suffixes = r.suffixesOf(&name, stem.key, &tail)
			}
			wholes = append(wholes, guess{stem.key + suffixes.key, suffixes.cost + stem.cost/2})
		}
		for _, whole := range ranked(wholes) {
			add(r.spell(whole.key[:len(name.key)], &name), whole.key[len(name.key):], whole.cost)
		}
	case isSuffix:
		stem := entry{token: head, likeliest: head}
		r.readCompound(&stem)
		add(stem.likeliest, r.harmonize(tail.key, r.spokenVowel(stem.likeliest)), 0)
	default:
		return
	}
	e.likeliest = e.choices[0].text
	typed := slices.ContainsFunc(e.choices, func(c choice) bool { return c.text == e.token })
	if !typed && e.signs&stripped == 0 {
		e.choices = append(e.choices, choice{text: e.token, cost: e.choices[0].cost + closeCall})
	}
	if len(e.choices) == 1 {
		e.choices = nil
	}
}

// suffixesOf spells the suffixes after one spelling of a name: as the frequency list
// does, or else as the lexicon does (Kemal'in), or else by harmony.
func (r *reader) suffixesOf(name *word, stem string, tail *word) (best guess) {
	loose := r.loose(tail.key) | tail.eitherI
	prefix := stem + string(rune(apostrophe))
	for f := range r.forms.alike(stem + tail.key) {
		suffixes, ok := strings.CutPrefix(f.key, prefix)
		if ok && fits(suffixes, tail.key, loose) {
			best = better(best, guess{suffixes, f.cost})
		}
	}
	if best.key != "" {
		return best
	}
	if loose == 0 {
		return guess{tail.key, unlisted}
	}
	vowel := r.lastVowel(stem)
	if vowel == 0 || name.initials() {
		return guess{r.harmonize(tail.key, r.spokenVowel(r.spell(stem, name))), unlisted}
	}
	agreeing := r.harmonize(tail.key, vowel)
	spellings := r.spellings(stem+tail.key, loose<<len(stem))
	spellings = slices.DeleteFunc(spellings, func(s spelling) bool { return !s.usual() && s.nameEnds != len(stem) })
	if len(spellings) == 1 {
		agreeing = spellings[0].key[len(stem):]
	}
	return guess{agreeing, unlisted}
}
