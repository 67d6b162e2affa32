package spell

import (
	"math/bits"
	"slices"

	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
)

// These bound the work for one word.
const (
	maxLetters   = 64
	maxSteps     = 150_000
	twoEditsFrom = 5 // letters
)

// A correction is sought only if it scores within a margin of the best. Two edits
// reach far more words than one does, so their margin is narrow.
const (
	wideMargin   cost = 55
	narrowMargin cost = 10
	worstScore   cost = 240
)

// A word's cost counts for this share of a typo's: the frequency list is of
// clean text, and rare words are mistyped more often than it suggests.
func weighted(c cost) cost { return c * wordWeight >> 4 }

const wordWeight cost = 7 // in sixteenths

// path is the part of a branch's state that changes with every letter. The
// compiler keeps a struct in registers only if it has at most four fields.
type path struct {
	node     automaton.Node
	typoCost cost
	parts    cost   // of the root and the ending so far; in the trie, the least that the root can cost
	ending   uint16 // a state of the endingModel
}

// branch is the rest of a branch's state. Who changes it puts it back.
type branch struct {
	stem      *automaton.Stem // valid once the path has left the trie
	rootCost  cost
	stemEnd   int
	start     int  // of the current word, in out
	firstCost cost // of the word before it
	usedRule  bool // it has used a spoken form, of which one is allowed after the start
}

// position holds what the search needs to know about one typed letter.
type position struct {
	same       letterSet // the letter and its twin
	wanted     letterSet // what can be written next without an edit
	stretchEnd int       // where the repeats end, if the letter repeats the one before
	extraCost  cost
	needs      int     // how many edits the letters from here on need, at least
	rules      []*rule // the spoken forms that start here
}

// search walks the image depth first, reading the typed letters with edits.
// A path is cut once it cannot get among the best corrections so far.
type search struct {
	*Speller
	*languageModel
	typed         []uint8
	capitalized   bool
	hasApostrophe bool
	apostropheAt  int // how many letters come before it
	n             int

	branch
	positions []position // one for each typed letter, and one for the end
	out       [2 * maxLetters]uint8
	found     []candidate // best first
	edits     int         // how many each correction of this pass has
	best      cost        // the least score of a correction that has a typo
	limit     cost
	steps     int
}

// run makes a pass for each number of edits. Nearer corrections come first, and
// make the limit tight for the wide passes.
func (s *search) run() {
	most := 2
	if len(s.typed) < twoEditsFrom {
		most = 1
	}
	s.best = worstScore
	s.positions = make([]position, len(s.typed)+1)
	for edits := range most + 1 {
		s.edits = edits
		s.preparePositions()
		s.tighten()
		s.walk(path{node: s.image.Roots.Stems}, 0, 0, edits)
	}
}

// tighten sets the limit by the corrections found so far.
func (s *search) tighten() {
	margin := wideMargin
	if s.edits > 1 {
		margin = narrowMargin
	}
	s.limit = min(s.best+margin, worstScore)
	if len(s.found) == s.n {
		s.limit = min(s.limit, s.found[s.n-1].score)
	}
}

func (s *search) preparePositions() {
	last := len(s.typed)
	s.positions[last].wanted = mayEnd
	for i := last - 1; i >= 0; i-- {
		at, typed := &s.positions[i], s.typed[i]
		at.same = 1<<typed | 1<<s.image.Letters[typed].Twin
		at.wanted, at.extraCost = at.same, extra
		if i > 0 && s.near[typed].has(s.typed[i-1]) || i+1 < last && s.near[typed].has(s.typed[i+1]) {
			at.extraCost = extraNearKey
		}
		if i > 0 && s.typed[i-1] == typed {
			at.stretchEnd = i + 1
			for at.stretchEnd < last && s.typed[at.stretchEnd] == typed {
				at.stretchEnd++
			}
			at.wanted |= s.positions[at.stretchEnd].wanted
		}
		// A spoken form goes with one edit at most.
		at.rules = at.rules[:0]
		for k := range s.rules[typed] {
			if r := &s.rules[typed][k]; s.edits < 2 && r.fits(s.typed, i) {
				at.rules = append(at.rules, r)
				at.wanted |= r.meant[0]
			}
		}
		if s.edits > 1 {
			at.needs = s.editsNeeded(i)
		}
		// So cheap a pass need not look ahead, and may break a word anywhere.
		if s.edits == 0 {
			at.wanted = ^letterSet(0)
		}
	}
}

// editsNeeded counts the unseen n-grams from letter i on that no one edit could
// mend together. It relies on the positions after i.
func (s *search) editsNeeded(i int) int {
	needs := s.positions[i+1].needs
	run := s.positions[i:min(i+gramLength, len(s.typed))]
	stretched := slices.ContainsFunc(run, func(at position) bool { return at.stretchEnd != 0 })
	if stretched || !s.grams.lacks(s.image, s.typed[i:]) {
		return needs
	}
	// A swap reaches one letter beyond the n-gram.
	beyond := min(i+gramLength+1, len(s.typed))
	return max(needs, 1+s.positions[beyond].needs)
}

// hopeless reports whether a path cannot get under the limit, given the least that
// its word can cost and the edits that it has yet to make.
func (s *search) hopeless(typoCost, wordCost cost, edits int) bool {
	return typoCost+cost(edits)*leastEdit+weighted(wordCost) >= s.limit
}

func (s *search) inTrie(p path) bool { return p.node >= s.image.FirstTrieNode }

// walk continues a path that has read i letters, written n, and must make so many
// edits more: the corrections with fewer were found by an earlier pass.
func (s *search) walk(p path, i, n, edits int) {
	s.steps++
	if s.steps > maxSteps || n >= len(s.out)-2 {
		return
	}
	least := p.parts
	if s.image.Payload(p.node) != 0 && s.inTrie(p) {
		s.enterSuffixes(p, i, n, edits, nil, 0)
	} else if !s.inTrie(p) {
		least = leastWord(s.rootCost, p.parts)
		if edits == 0 && s.image.Payload(p.node) != 0 {
			s.endWord(p, i, n)
		}
	}
	next := letterSet(s.image.Nodes[p.node])
	at := &s.positions[i]
	if next&at.same != 0 {
		s.emit(p, next&at.same, &s.substitute[s.typed[i]], i+1, n, edits)
	}
	if at.stretchEnd != 0 {
		s.skip(p, stretched, least, at.stretchEnd, n, edits)
	}
	if len(at.rules) > 0 && !s.usedRule {
		s.tryRules(p, i, n, edits)
	}
	if s.edits == 0 && s.inTrie(p) {
		s.tryDroppedVowel(p, i, n)
	}
	if edits > 0 && !s.hopeless(p.typoCost, least, edits) {
		s.tryEdits(p, least, i, n, edits-1)
	}
}

// tryEdits makes each edit at letter i, and leaves so many more to make.
func (s *search) tryEdits(p path, least cost, i, n, edits int) {
	next, at := letterSet(s.image.Nodes[p.node]), &s.positions[i]
	if i == 0 {
		p.typoCost += firstLetter
	}
	before := uint8(wordBreak)
	if n > 0 {
		before = s.out[n-1]
	}
	s.emit(p, next, &s.omit[before], i, n, edits)
	if i == len(s.typed) {
		return
	}
	s.skip(p, at.extraCost, least, i+1, n, edits)
	if !s.hopeless(p.typoCost+nearKey, least, edits) {
		s.emit(p, next&^at.same, &s.substitute[s.typed[i]], i+1, n, edits)
	}
	if second := s.positions[i+1].same; next&second != 0 && s.typed[i+1] != s.typed[i] && s.positions[i+2].needs <= edits {
		p.typoCost += swapped
		s.write(p, []letterSet{second, at.same}, i+2, n, edits)
	}
}

// skip walks on from letter i without writing, at a cost.
func (s *search) skip(p path, c, least cost, i, n, edits int) {
	p.typoCost += c
	if s.positions[i].needs <= edits && !s.hopeless(p.typoCost, least, edits) {
		s.walk(p, i, n, edits)
	}
}

// emit writes each letter of a set, at its cost, and walks on from letter i. This is
// the hot loop: most paths end here, before their next node is loaded.
func (s *search) emit(p path, set letterSet, costs *[letters]cost, i, n, edits int) {
	if s.positions[i].needs > edits {
		return
	}
	wanted := ^letterSet(0)
	if edits == 0 {
		wanted = s.positions[i].wanted
	}
	next, follows := s.image.Nodes[p.node], s.follows
	for rest := uint32(set); rest != 0; rest &= rest - 1 {
		letter := uint8(bits.TrailingZeros32(rest)) & automaton.LetterMask
		edge := p.node + 2 + uint32(bits.OnesCount32(next&(1<<letter-1)))
		if follows[edge]&wanted == 0 {
			continue
		}
		q := p
		q.typoCost += costs[letter]
		var least cost
		if s.inTrie(p) {
			least = cost(s.leastRoot[edge])
			q.parts = least
		} else {
			q = s.extendEnding(q, letter)
			least = leastWord(s.rootCost, q.parts)
		}
		if !s.hopeless(q.typoCost, least, edits) {
			q.node, s.out[n] = s.image.Nodes[edge], letter
			s.walk(q, i, n+1, edits)
		}
	}
}

func (s *search) extendEnding(p path, letter uint8) path {
	step := s.endings.steps[p.ending][s.image.Letters[letter].Abstract]
	p.ending, p.parts = step.next, p.parts+cost(step.cost)
	return p
}

func (s *search) tryRules(p path, i, n, edits int) {
	p.typoCost += spoken
	for _, r := range s.positions[i].rules {
		if r.meant[0] == 0 || letterSet(s.image.Nodes[p.node])&r.meant[0] != 0 {
			s.usedRule = !r.starts
			s.write(p, r.meant, i+len(r.typed), n, edits)
		}
	}
	s.usedRule = false
}

// tryDroppedVowel reads fikiri as fikri: it skips a vowel before the last letter
// of a stem that is not spelled as its headword is.
func (s *search) tryDroppedVowel(p path, i, n int) {
	if i+2 >= len(s.typed) || !s.dropped.has(s.typed[i]) {
		return
	}
	for rest := uint32(s.positions[i+1].same) & s.image.Nodes[p.node]; rest != 0; rest &= rest - 1 {
		q, letter := p, uint8(bits.TrailingZeros32(rest))
		q.node, s.out[n] = s.image.Step(p.node, letter), letter
		q.typoCost += undropped + s.substitute[s.typed[i+1]][letter]
		s.enterSuffixes(q, i+2, n+1, 0, nil, automaton.StemHeadword)
	}
}

// write spells one letter from each set, or a space for an empty set, and then
// walks on from letter i.
func (s *search) write(p path, sets []letterSet, i, n, edits int) {
	if len(sets) == 0 || n >= len(s.out)-2 {
		s.walk(p, i, n, edits)
		return
	}
	if sets[0] == 0 && !s.inTrie(p) && s.image.Payload(p.node) != 0 {
		s.breakWord(p, sets[1:], i, n, edits)
	}
	for rest := uint32(sets[0]) & s.image.Nodes[p.node]; rest != 0; rest &= rest - 1 {
		q, letter := p, uint8(bits.TrailingZeros32(rest))
		if !s.inTrie(p) {
			q = s.extendEnding(q, letter)
		}
		q.node, s.out[n] = s.image.Step(p.node, letter), letter
		if len(sets) > 1 && s.inTrie(q) {
			s.enterSuffixes(q, i, n+1, edits, sets[1:], 0)
		}
		s.write(q, sets[1:], i, n+1, edits)
	}
}

// enterSuffixes goes on, as write does, in the suffixes of each stem that ends here
// and has none of the flags to avoid.
func (s *search) enterSuffixes(p path, i, n, edits int, sets []letterSet, avoid uint32) {
	wanted := ^letterSet(0)
	if edits == 0 && len(sets) == 0 {
		wanted = s.positions[i].wanted
	}
	var last *automaton.Stem
	for number := s.image.Payload(p.node); number != 0; number++ {
		stem := &s.image.Stems[number]
		name := stem.POS() == lexicon.Propn
		// A noun and an adjective that inflect alike spell the same words.
		same := last != nil && last.Lemma == stem.Lemma && last.Suffixes == stem.Suffixes && (last.POS() == lexicon.Propn) == name
		allowed := !same && stem.Info&(avoid|automaton.StemStrict) == 0 && (!name || s.start == 0 && stem.Info&automaton.StemHeadword != 0)
		if allowed && s.afterSuffix(stem.Suffixes)&wanted != 0 {
			root, class := rootIndex(stem.Lemma, stem.POS())
			q := path{node: stem.Suffixes, typoCost: p.typoCost, parts: cost(s.roots[root]), ending: uint16(emptyEnding + class)}
			if name && !s.capitalized {
				q.typoCost += lowerName + cost(s.edits)*editedName
			}
			if !s.hopeless(q.typoCost, q.parts, edits) {
				s.stem, s.rootCost, s.stemEnd = stem, q.parts, n
				s.write(q, sets, i, n, edits)
			}
		}
		last = stem
		if stem.Info&automaton.StemLast != 0 {
			break
		}
	}
}

// endWord accepts a word that has used up the typed letters, or else tries a second.
func (s *search) endWord(p path, i, n int) {
	if i == len(s.typed) {
		s.accept(p, n)
	} else if s.edits == 0 && p.typoCost < leastEdit {
		p.typoCost += space
		s.breakWord(p, nil, i, n, 0)
	}
}

// breakWord ends the first word of two, and goes on as write does. Neither has an edit.
func (s *search) breakWord(p path, sets []letterSet, i, n, edits int) {
	if s.edits > 0 || s.start > 0 || s.hasApostrophe || s.stem.POS() == lexicon.Propn && (s.stemEnd < n || !s.capitalized) {
		return
	}
	c, _, ok := s.wordCost(p, n)
	if !ok {
		return
	}
	first := s.branch
	s.out[n], s.start, s.firstCost = wordBreak, n+1, c
	s.write(path{node: s.image.Roots.Stems, typoCost: p.typoCost}, sets, i, n+1, edits)
	s.branch = first
}
