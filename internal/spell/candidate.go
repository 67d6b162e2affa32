package spell

import (
	"cmp"
	"slices"

	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
)

// Further costs of a reading.
const (
	rareSuffix cost = 22 // for each unit of its tag's cost
	lowerName  cost = 5  // a name, for a word typed in lower case
	editedName cost = 8  // and for each of its edits
	rareName   cost = 45 // at most, if it is rare too
	twoWords   cost = 25 // added to a space, unless one of the words leans on the other
	leaning    cost = 20 // a word such as o or her before another, or ol after one
	cliticCost cost = 10 // a word such as de or mi, after another
)

// pairKind says whether a correction is two words, and of what kind.
type pairKind uint8

const (
	onePart     pairKind = iota
	leaningPair          // one word is a determiner, an auxiliary or a clitic
	loosePair
)

// candidate is a correction.
type candidate struct {
	key        string // its letters and wordBreaks
	score      cost
	typoCost   cost
	wordCost   cost
	rootCost   cost // of its last word
	stemEnd    int  // likewise
	edits      int
	pair       pairKind
	listed     bool // the frequency list has it, or its last word
	name       bool // it starts with a capital
	apostrophe int  // where one goes in key, or 0
}

// cheapest returns the least costly tag that the path's word can have.
func (s *search) cheapest(p path) *automaton.Tag {
	var best *automaton.Tag
	for _, number := range s.image.TagsAt(p.node) {
		if t := &s.image.Tags[number]; best == nil || t.Cost < best.Cost {
			best = t
		}
	}
	return best
}

// wordCost returns the cost of the word that ends here, unless it is far-fetched.
func (s *search) wordCost(p path, n int) (c cost, listed, ok bool) {
	tag := s.cheapest(p)
	if farFetched(s.language, s.stem, tag) {
		return 0, false, false
	}
	c, listed = s.of(s.out[s.start:n], s.rootCost, p.parts+cost(s.endings.steps[p.ending][endOfWord].cost))
	if !listed {
		c += cost(tag.Cost) * rareSuffix
	}
	return c, listed, true
}

// accept scores the n letters written as a correction.
func (s *search) accept(p path, n int) {
	wordCost, listed, ok := s.wordCost(p, n)
	c := candidate{typoCost: p.typoCost, wordCost: wordCost, rootCost: s.rootCost, stemEnd: s.stemEnd, edits: s.edits, listed: listed, name: s.stem.POS() == lexicon.Propn}
	if !ok || s.start > 0 && !s.scorePair(&c, n) {
		return
	}
	if c.name {
		// The list does not say where a name ends, so the commoner one wins: Ankara'ya, not Ankaray'a.
		c.score = s.rootCost / 16
		// The list has no capitals, so a rare name may owe its count to a misspelling.
		if !s.capitalized && listed && s.stemEnd == n && p.typoCost == lowerName {
			c.score += min(rareName, 2*max(0, s.rootCost-commonRoot))
		}
		if s.needsApostrophe(s.cheapest(p), s.out[s.stemEnd:n]) {
			c.apostrophe = s.stemEnd
			if !s.hasApostrophe {
				c.typoCost += apostrophe
			}
		}
	}
	if s.hasApostrophe && c.apostrophe == 0 {
		c.typoCost += leastEdit
	}
	c.score += c.typoCost + weighted(c.wordCost)
	if c.score < s.limit {
		s.keep(c, s.out[:n])
	}
}

// keep puts a correction among the best, unless its spelling is there with a better score.
func (s *search) keep(c candidate, key []uint8) {
	sameSpelling := func(o candidate) bool { return o.key == string(key) && o.apostrophe == c.apostrophe }
	if at := slices.IndexFunc(s.found, sameSpelling); at >= 0 {
		if s.found[at].score <= c.score {
			return
		}
		s.found = slices.Delete(s.found, at, at+1)
	}
	c.key = string(key)
	at, _ := slices.BinarySearchFunc(s.found, c, func(a, b candidate) int { return cmp.Or(cmp.Compare(a.score, b.score), cmp.Compare(a.key, b.key)) })
	s.found = slices.Insert(s.found, at, c)
	s.found = s.found[:min(s.n, len(s.found))]
	// The typed word itself, if it is one, must not hide its neighbours.
	if c.typoCost > 0 {
		s.best = min(s.best, c.score)
	}
	s.tighten()
}

// scorePair adds the first word's cost to a correction of two, and reports whether they are
// a likely pair: two common words, or any word and a clitic in harmony with it.
func (s *search) scorePair(c *candidate, n int) bool {
	first, secondStem := s.out[:s.start-1], s.out[s.start:s.stemEnd]
	lemma := s.image.Lemma(s.stem.Lemma)
	c.pair = leaningPair
	if s.clitics[lemma] {
		bare := s.stemEnd == n
		if bare {
			c.wordCost = s.rootCost
		}
		c.wordCost += s.firstCost + cliticCost - s.rootCost
		return len(first) > 1 && s.harmonize(first, secondStem) && (bare || s.stem.POS() == lexicon.Aux && c.listed)
	}
	if n-s.start < 2 {
		return false
	}
	if s.determiners[string(first)] && c.listed {
		c.wordCost += leaning
		return true
	}
	c.wordCost += s.firstCost
	_, firstListed := s.listed(first)
	if s.auxiliaries[lemma] && s.stem.POS() == lexicon.Verb && len(first) > 2 {
		c.wordCost += leaning - s.rootCost
		return firstListed
	}
	c.pair = loosePair
	c.typoCost += twoWords
	return firstListed && c.listed && len(first) > 1
}

// harmonize reports whether a clitic could be a suffix of the word, or never varies.
func (s *search) harmonize(word, clitic []uint8) bool {
	var vowel uint8
	for _, letter := range word {
		vowel = cmp.Or(s.image.Letters[letter].Vowel, vowel)
	}
	return s.harmonies[string(clitic)]>>vowel&1 != 0
}
