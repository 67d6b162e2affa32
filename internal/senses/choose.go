package senses

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// What each kind of evidence adds to a sense's score. The weights were set on the
// development half of tools/senses.
const (
	weightGloss    = 1.0  // a word shared with the definition or the synonyms
	weightExample  = 0.4  // with the sense's examples
	weightRelated  = 0.5  // with a related meaning
	weightNear     = 1.0  // more, if that word stands beside the one to define
	weightLemma    = 3.0  // the sense is of the lemma that the word has in the sentence
	weightPOS      = 0.6  // and of its part of speech
	weightSpelling = 1.0  // the headword has the word's circumflexes and capital
	weightOrder    = 0.15 // taken off for each factor of e in the sense's number
	weightLinks    = 0.1  // for each factor of e in its links: common senses have more
)

const (
	// Definitions to count words in: enough to tell common words from rare ones.
	sampleSize = 10000

	// A general meaning has thousands of links, which say little about it.
	maxLinks = 40

	termLetters = 5
)

// A Chooser ranks senses by how well they fit a sentence. It is immutable.
type Chooser struct {
	set      *Set
	language Language
	counts   map[string]int // definitions of the sample that have each lemma
	sampled  int
}

// NewChooser lemmatizes a sample of the definitions. The counts are not
// compiled into the file, as they depend on the lemmatizer.
func NewChooser(s *Set, l Language) *Chooser {
	c := &Chooser{set: s, language: l, counts: map[string]int{}}
	for i := 0; i < len(s.meanings); i += len(s.meanings)/sampleSize + 1 {
		c.sampled++
		for lemma := range c.lemmas(s.str(s.meanings[i].Text)) {
			c.counts[lemma]++
		}
	}
	return c
}

// term cuts a lemma short, so that words of one family meet: seçim, seçimlik.
func term(lemma string) string {
	letters := 0
	for i := range lemma {
		letters++
		if letters > termLetters {
			return lemma[:i]
		}
	}
	return lemma
}

func (c *Chooser) lemmas(texts ...string) map[string]bool {
	lemmas := map[string]bool{}
	for _, w := range c.language.Words(strings.Join(texts, "\n")) {
		lemmas[term(w.Lemma)] = true
	}
	return lemmas
}

// rarity is the inverse document frequency, from 0 to 1.
func (c *Chooser) rarity(lemma string) float64 {
	all := float64(c.sampled + 2)
	return math.Log(all/float64(c.counts[lemma]+1)) / math.Log(all)
}

// Sort puts the matches of a phrase in order of their fit to a sentence.
func (c *Chooser) Sort(matches []Match, phrase, sentence string) {
	words := c.language.Words(sentence)
	start, end := c.locate(words, phrase, matches)
	contextTerms := c.contextTerms(words, start, end)
	scores := make(map[uint32]float64, len(matches))
	for _, m := range matches {
		score := c.overlap(&m, contextTerms) + c.prior(&m)
		if start < end {
			score += agreement(&m, words, start, end)
		}
		if old, ok := scores[m.index]; !ok || score > old {
			scores[m.index] = score
		}
	}
	slices.SortStableFunc(matches, func(x, y Match) int { return cmp.Compare(scores[y.index], scores[x.index]) })
}

// locate finds the phrase among the words: as typed, or else in another form.
// The range is empty if it is not there.
func (c *Chooser) locate(words []Word, phrase string, matches []Match) (start, end int) {
	parts := strings.Fields(fold(phrase))
	last := len(parts) - 1
	if last < 0 {
		return 0, 0
	}
	lemmas := map[string]bool{}
	for _, m := range matches {
		lemmas[fold(m.Lemma[strings.LastIndexByte(m.Lemma, ' ')+1:])] = true
	}
	for _, fits := range []func(Word) bool{
		func(w Word) bool { return fold(w.Text) == parts[last] },
		func(w Word) bool { return lemmas[fold(w.Lemma)] },
	} {
		for i := last; i < len(words); i++ {
			if fits(words[i]) && slices.EqualFunc(words[i-last:i], parts[:last], func(w Word, part string) bool { return fold(w.Text) == part }) {
				return i - last, i + 1
			}
		}
	}
	return 0, 0
}

type contextTerm struct {
	lemma  string
	weight float64
}

// contextTerms returns each lemma around words[start:end] once, in a fixed order so
// that sums round alike.
func (c *Chooser) contextTerms(words []Word, start, end int) []contextTerm {
	weights := map[string]float64{}
	for i, w := range words {
		weight := c.rarity(term(w.Lemma))
		if distance := max(start-i, i-end+1); start < end && distance > 0 {
			weight *= 1 + weightNear/float64(distance)
		}
		if w.POS != "PUNCT" {
			weights[term(w.Lemma)] = max(weights[term(w.Lemma)], weight)
		}
	}
	for _, w := range words[start:end] {
		delete(weights, term(w.Lemma))
	}
	var contextTerms []contextTerm
	for lemma, weight := range weights {
		contextTerms = append(contextTerms, contextTerm{lemma, weight})
	}
	slices.SortFunc(contextTerms, func(x, y contextTerm) int { return strings.Compare(x.lemma, y.lemma) })
	return contextTerms
}

// overlap is Lesk's measure, extended to related meanings.
func (c *Chooser) overlap(m *Match, contextTerms []contextTerm) (score float64) {
	s := c.set
	var texts []string
	links := cut(s.links, s.meanings[m.index].Links)
	for _, link := range links[:min(len(links), maxLinks)] {
		r := &s.meanings[link]
		texts = append(texts, s.str(r.Words), s.str(r.Text), s.str(r.Examples))
	}
	for _, bag := range []struct {
		lemmas map[string]bool
		weight float64
	}{
		{c.lemmas(m.Text, strings.Join(m.Words, "\n")), weightGloss},
		{c.lemmas(m.Examples...), weightExample},
		{c.lemmas(texts...), weightRelated},
	} {
		// A long text shares words by chance.
		weight := bag.weight / math.Pow(1+float64(len(bag.lemmas))/10, 0.25)
		for _, t := range contextTerms {
			if bag.lemmas[t.lemma] {
				score += weight * t.weight
			}
		}
	}
	return score
}

func (c *Chooser) prior(m *Match) float64 {
	links := c.set.meanings[m.index].Links.Len
	return weightLinks*math.Log1p(float64(links)) - weightOrder*math.Log(float64(max(1, m.Number)))
}

// agreement compares a sense with how words[start:end] are read in the sentence.
func agreement(m *Match, words []Word, start, end int) (score float64) {
	w := words[end-1]
	if end-start > 1 || fold(m.Lemma) == fold(w.Lemma) {
		score += weightLemma
	}
	if m.POS == w.POS || m.POS == "NOUN" && w.POS == "PROPN" || m.mayBeVerb() && (w.POS == "VERB" || w.POS == "AUX") {
		score += weightPOS
	}
	capital := func(s string) bool { return lower(s) != s }
	if !m.respelled && (!capital(m.Headword) || capital(words[start].Text)) {
		score += weightSpelling
	}
	return score
}
