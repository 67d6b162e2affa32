package proofread

import (
	"strings"
	"unicode/utf8"
)

// evidence is what a part says about its words.
type evidence struct {
	tokens  []token
	known   map[string]bool     // the correct words, folded
	names   map[string]bool     // the stems that have a capital inside a sentence, folded
	counts  map[string]int      // the uses of each unknown stem, folded
	unknown map[string][]string // a few unknown words for each beginning, folded
}

// rootLetters is how many letters two words share at least, if they have one root.
const rootLetters = 4

func gather(tokens []token) *evidence {
	e := &evidence{tokens: tokens, known: map[string]bool{}, names: map[string]bool{}, counts: map[string]int{}, unknown: map[string][]string{}}
	const mostForms = 32
	for i := range tokens {
		t := &tokens[i]
		if t.shape == symbolic {
			continue
		}
		word := fold(t.text)
		stem := stemOf(word)
		if t.shape == capitalized && !t.opens {
			e.names[stem] = true
		}
		if !t.unknown {
			e.known[word] = true
			continue
		}
		e.counts[stem]++
		if start := beginning(stem, rootLetters); e.counts[stem] == 1 && len(e.unknown[start]) < mostForms {
			e.unknown[start] = append(e.unknown[start], stem)
		}
	}
	return e
}

// beginning returns the first n letters of a word, or all that it has.
func beginning(word string, n int) string {
	for i := range word {
		if n == 0 {
			return word[:i]
		}
		n--
	}
	return word
}

// shared counts the letters that two words start with alike.
func shared(a, b string) (n int) {
	for _, r := range a {
		other, size := utf8.DecodeRuneInString(b)
		if size == 0 || other != r {
			break
		}
		n, b = n+1, b[size:]
	}
	return n
}

// inflected reports whether the supposed typo recurs in another form of the word,
// as it does in the root of a term: spinler, spinleri.
func (e *evidence) inflected(t *token) bool {
	stem := stemOf(fold(t.text))
	typoEnd := max(shared(stem, fold(t.best.Text))+1, rootLetters)
	for _, other := range e.unknown[beginning(stem, rootLetters)] {
		if other != stem && shared(stem, other) >= typoEnd {
			return true
		}
	}
	return false
}

// uses counts the uses of an unknown word, with any suffix after an apostrophe.
func (e *evidence) uses(t *token) int { return e.counts[stemOf(fold(t.text))] }

// named reports whether a word is capitalized inside a sentence, here or elsewhere.
func (e *evidence) named(t *token) bool { return e.names[stemOf(fold(t.text))] }

// confirmed reports whether the text has the correction of a word too.
func (e *evidence) confirmed(t *token) bool { return e.known[fold(t.best.Text)] }

// neighbours returns the tokens that are linked to token i. Either may be nil.
func (e *evidence) neighbours(i int) (before, after *token) {
	if e.tokens[i].linked {
		before = &e.tokens[i-1]
	}
	if i+1 < len(e.tokens) && e.tokens[i+1].linked {
		after = &e.tokens[i+1]
	}
	return before, after
}

// amongForeign reports whether token i seems part of a foreign phrase or title.
func (e *evidence) amongForeign(i int) bool {
	const long = 8
	t := &e.tokens[i]
	if looksTurkish(t) {
		return false
	}
	before, after := e.neighbours(i)
	if t.shape == lower && t.letters() >= long {
		// A long word beside a name is usually the sentence going on.
		return foreign(before) && before.shape == lower || foreign(after) && after.shape == lower
	}
	inTitle := t.shape == lower && before != nil && before.shape == capitalized && titled(after)
	return foreign(before) || foreign(after) || inTitle && !t.likelySlip()
}

// inLongerName reports whether token i is a bare word of a name, which its owner may
// spell in any way: Altın Orda.
func (e *evidence) inLongerName(i int) bool {
	t := &e.tokens[i]
	before, after := e.neighbours(i)
	afterCapital := before != nil && before.shape == capitalized
	return titled(t) && !hasApostrophe(t.text) && (afterCapital || titled(after))
}

// inASCII reports whether the words around token i lack their diacritics too.
func (e *evidence) inASCII(i int) bool {
	const reach = 8
	lacking, marked := 0, 0
	for j := max(i-reach, 0); j < min(i+reach+1, len(e.tokens)); j++ {
		other := &e.tokens[j]
		if looksTurkish(other) {
			marked++
		} else if other.change == diacritics && other.text != e.tokens[i].text && other.likelySlip() {
			lacking++
		}
	}
	return lacking > marked
}

// afterNumber reports whether token i stands where a unit does.
func (e *evidence) afterNumber(i int) bool {
	before, _ := e.neighbours(i)
	return before != nil && strings.ContainsAny(before.text, "0123456789")
}

func looksTurkish(t *token) bool {
	return strings.ContainsAny(stemOf(t.text), "çğışöüÇĞİŞÖÜ")
}

// foreign reports whether a token is unknown, and no likely slip explains it.
func foreign(t *token) bool {
	return t != nil && t.unknown && t.shape != symbolic && !t.likelySlip() && !looksTurkish(t)
}

// titled reports whether a token has a capital that the sentence does not call for.
func titled(t *token) bool { return t != nil && t.shape == capitalized && !t.opens }
