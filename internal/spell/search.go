package spell

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
)

// These bound the work for one word.
const (
	maxLetters = 64
	maxSteps   = 150_000
)

// A word's cost counts for this share of a typo's: the frequency list is of
// clean text, and rare words are mistyped more often than it suggests.
func weighted(c cost) cost { return c * 3 / 5 }

// Further costs of a reading.
const (
	rareSuffix cost = 12 // for each unit of its tag's cost
	lowerName  cost = 8  // a name, for a word typed in lower case
)

// candidate is a correction.
type candidate struct {
	key        string // its letters and wordBreaks
	score      cost
	typoCost   cost
	wordCost   cost
	name       bool // it starts with a capital
	apostrophe int  // where one goes in key, or 0
}

// path is the state of one branch of the search.
type path struct {
	node     automaton.Node
	stem     uint32 // 0 while in the trie
	stemEnd  uint8
	start    uint8 // of the current word, in out
	edits    uint8 // how many more it may make
	typoCost cost
	wordCost cost // the cost of the words before, and at least of this one's root
	usedRule bool // it has used a spoken form, of which one is allowed
}

// search walks the image depth first, reading the typed letters with edits.
// A path is cut once it cannot beat the worst of the best corrections so far.
type search struct {
	*Speller
	*languageModel
	typed         []uint8
	capitalized   bool
	hasApostrophe bool

	out   [2 * maxLetters]uint8
	found []candidate // best first
	n     int
	limit cost
	steps int
}

func (s *search) run() {
	// Nearer corrections come first, and make the limit tight for the wide search.
	most := uint8(2)
	if len(s.typed) < 5 {
		most = 1
	}
	s.limit = 1 << 20
	for edits := range most + 1 {
		s.walk(path{node: s.image.Roots.Stems, edits: edits}, 0, 0)
	}
}

// walk continues a path that has read i letters and written n.
func (s *search) walk(p path, i, n int) {
	// No word is cheaper than this, so the bound is sound before a root is known.
	const leastWord = 30
	if s.steps++; s.steps > maxSteps || n >= len(s.out)-2 || p.typoCost+weighted(max(p.wordCost, leastWord)) >= s.limit {
		return
	}
	m := s.image
	if p.stem == 0 {
		s.enterSuffixes(p, n, func(q path) { s.walk(q, i, n) })
	} else if m.Payload(p.node) != 0 && i == len(s.typed) {
		s.accept(p, n)
	} else if m.Payload(p.node) != 0 && p.edits == 0 && p.typoCost < leastEdit {
		if q, ok := s.breakWord(p, n); ok {
			q.typoCost += space
			s.walk(q, i, n+1)
		}
	}
	emit := func(q path, letter uint8, c cost, read int) {
		q.node = m.Step(q.node, letter)
		if q.node != 0 {
			s.out[n], q.typoCost = letter, q.typoCost+c
			s.walk(q, i+read, n+1)
		}
	}
	edited := p
	edited.edits--
	if i == 0 {
		edited.typoCost += firstLetter
	}
	if i < len(s.typed) {
		typed := s.typed[i]
		twin := m.Letters[typed].Twin
		emit(p, typed, 0, 1)
		if twin != typed {
			emit(p, twin, s.substitute[typed][twin], 1)
		}
		if i > 0 && s.typed[i-1] == typed {
			q, end := p, i+1
			q.typoCost += stretched
			for end < len(s.typed) && s.typed[end] == typed {
				end++
			}
			s.walk(q, end, n)
		}
		if !p.usedRule {
			s.tryRules(p, i, n)
		}
		if p.edits == 0 {
			return
		}
		for rest := m.Nodes[p.node] &^ (1<<typed | 1<<twin); rest != 0; rest &= rest - 1 {
			letter := uint8(bits.TrailingZeros32(rest))
			emit(edited, letter, s.substitute[typed][letter], 1)
		}
		s.tryExtraAndSwap(edited, i, n)
	}
	for rest := m.Nodes[p.node]; p.edits > 0 && rest != 0; rest &= rest - 1 {
		letter, c := uint8(bits.TrailingZeros32(rest)), missing
		if n > 0 && s.out[n-1] == letter {
			c = leastEdit
		} else if s.faint.has(letter) {
			c = faintMissing
		}
		emit(edited, letter, c, 0)
	}
}

func (s *search) tryExtraAndSwap(p path, i, n int) {
	typed, q := s.typed[i], p
	if i > 0 && s.near[typed].has(s.typed[i-1]) || i+1 < len(s.typed) && s.near[typed].has(s.typed[i+1]) {
		q.typoCost += extraNearKey
	} else {
		q.typoCost += extra
	}
	s.walk(q, i+1, n)
	if i+1 < len(s.typed) && s.typed[i+1] != typed {
		pair := func(letter uint8) letterSet { return 1<<letter | 1<<s.image.Letters[letter].Twin }
		p.typoCost += swapped
		s.write(p, []letterSet{pair(s.typed[i+1]), pair(typed)}, i+2, n)
	}
}

func (s *search) tryRules(p path, i, n int) {
	p.usedRule, p.typoCost = true, p.typoCost+spoken
rules:
	for _, r := range s.rules[s.typed[i]] {
		end := i + len(r.typed)
		if end > len(s.typed) || r.starts && i > 0 || r.ends && end < len(s.typed) {
			continue
		}
		for k, set := range r.typed {
			if !set.has(s.typed[i+k]) {
				continue rules
			}
		}
		s.write(p, r.meant, end, n)
	}
}

// write spells one letter from each set, or a space for an empty set, and then
// walks on from letter i.
func (s *search) write(p path, sets []letterSet, i, n int) {
	if len(sets) == 0 || n >= len(s.out)-2 {
		s.walk(p, i, n)
		return
	}
	if p.stem == 0 {
		s.enterSuffixes(p, n, func(q path) { s.write(q, sets, i, n) })
	} else if sets[0] == 0 && s.image.Payload(p.node) != 0 {
		if q, ok := s.breakWord(p, n); ok {
			s.write(q, sets[1:], i, n+1)
		}
	}
	for rest := uint32(sets[0]) & s.image.Nodes[p.node]; rest != 0; rest &= rest - 1 {
		q := p
		s.out[n] = uint8(bits.TrailingZeros32(rest))
		q.node = s.image.Step(p.node, s.out[n])
		s.write(q, sets[1:], i, n+1)
	}
}

// enterSuffixes visits the start of the suffixes of each stem that ends here.
func (s *search) enterSuffixes(p path, n int, visit func(path)) {
	var last *automaton.Stem
	for number := s.image.Payload(p.node); number != 0; number++ {
		stem := &s.image.Stems[number]
		// A noun and an adjective that inflect alike spell the same words.
		same := last != nil && last.Lemma == stem.Lemma && last.Suffixes == stem.Suffixes && (last.POS() == lexicon.Propn) == (stem.POS() == lexicon.Propn)
		if !same && stem.Info&automaton.StemStrict == 0 && (p.start == 0 || stem.POS() != lexicon.Propn) {
			q := p
			q.node, q.stem, q.stemEnd, q.wordCost = stem.Suffixes, number, uint8(n), p.wordCost+s.root(stem)
			visit(q)
		}
		last = stem
		if stem.Info&automaton.StemLast != 0 {
			break
		}
	}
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

// endWord replaces the root's cost with that of the whole word.
func (s *search) endWord(p *path, n int) (listed, ok bool) {
	stem, tag := &s.image.Stems[p.stem], s.cheapest(*p)
	c, listed := s.of(s.out[p.start:n], stem, int(p.stemEnd-p.start))
	if !listed {
		c += cost(tag.Cost) * rareSuffix
	}
	p.wordCost += c - s.root(stem)
	return listed, !farFetched(s.language, stem, tag)
}

// breakWord ends the first word of two.
func (s *search) breakWord(p path, n int) (path, bool) {
	if p.start > 0 || s.hasApostrophe || s.image.Stems[p.stem].POS() == lexicon.Propn && (int(p.stemEnd) < n || !s.capitalized) {
		return p, false
	}
	_, ok := s.endWord(&p, n)
	s.out[n] = wordBreak
	p.node, p.stem, p.start, p.edits = s.image.Roots.Stems, 0, uint8(n+1), 0
	return p, ok
}

func (s *search) accept(p path, n int) {
	stem, key := &s.image.Stems[p.stem], s.out[:n]
	listed, ok := s.endWord(&p, n)
	if !ok || p.start > 0 && !s.goTogether(&p, stem, n, listed) {
		return
	}
	c := candidate{typoCost: p.typoCost, wordCost: p.wordCost, name: stem.POS() == lexicon.Propn}
	if c.name {
		if stem.Info&automaton.StemHeadword == 0 {
			return
		}
		// The list does not say where a name ends, so the commoner one wins: Ankara'ya, not Ankaray'a.
		c.score = s.root(stem) / 16
		if !s.capitalized {
			c.score += lowerName
		}
		if s.needsApostrophe(s.cheapest(p), key[p.stemEnd:]) {
			c.apostrophe = int(p.stemEnd)
			if !s.hasApostrophe {
				c.typoCost += apostrophe
			}
		}
	}
	if s.hasApostrophe && c.apostrophe == 0 {
		c.typoCost += leastEdit
	}
	c.score += c.typoCost + weighted(p.wordCost)
	if c.score >= s.limit {
		return
	}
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
	if len(s.found) >= s.n {
		s.found = s.found[:s.n]
		s.limit = s.found[s.n-1].score
	}
}

// goTogether reports whether two words are a likely pair: two common ones, or any
// word and a clitic in harmony with it. A clitic is no surprise, and costs nothing.
func (s *search) goTogether(p *path, second *automaton.Stem, n int, listed bool) bool {
	first := s.out[:p.start-1]
	if s.clitics[s.image.Lemma(second.Lemma)] {
		c, _ := s.of(s.out[p.start:p.stemEnd], second, int(p.stemEnd-p.start))
		p.wordCost -= c
		return len(first) > 1 && s.harmonize(first, s.out[p.start:p.stemEnd]) && (second.POS() == lexicon.Aux || int(p.stemEnd) == n)
	}
	p.typoCost += space / 2
	_, firstListed := s.forms[string(first)]
	return listed && firstListed && n-int(p.start) > 1 && (len(first) > 1 || s.image.Letters[first[0]].Vowel != 0)
}

// harmonize reports whether a clitic could be a suffix of the word, or never varies.
func (s *search) harmonize(word, clitic []uint8) bool {
	var vowel uint8
	for _, letter := range word {
		vowel = cmp.Or(s.image.Letters[letter].Vowel, vowel)
	}
	return s.harmonies[string(clitic)]>>vowel&1 != 0
}
