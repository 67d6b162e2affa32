package tagger

import (
	"github.com/govde-nlp/govde/internal/analysis/morph"
	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
	"github.com/govde-nlp/govde/internal/text"
)

// The tagger's model is built in and is not stored by users, so its templates are simply
// numbered in order. To add one, name it here and add its line below.

// The templates that look at a reading by itself.
const (
	whole rank.Template = iota
	classOfEnding
	wholeOfEnding
	wholeOfForm
	posOfLemma
	classOfLemma
	posOfShape
	rarity

	// AloneFeatures is how many features AppendAlone gives a reading.
	AloneFeatures = int(iota)
)

// The templates that look at its sentence.
const (
	classLeft rank.Template = 64 + iota
	classRight
	classBetween
	classTwoRight
	roleLeftLemma
	classRightLemma
	lemmaLeft
	lemmaRight
	ownerOwned   // its possessor, and the nearest genitive before it
	roleOwned    // its role, and the same
	roleOwner    // its role, and the nearest possessed word after it
	roleVerb     // its role, and the next verb's lemma
	roleVerbForm // its role, and the next verb's form
	roleSubject  // its role and its person, and the nearest pronoun before it
	rankChoice   // its part of speech, and what rank chose

	// ContextFeatures is how many features AppendContext gives a candidate.
	ContextFeatures = int(iota)
)

// AppendAlone appends the features of each reading of a word.
func (t *Tagger) AppendAlone(f []rank.Pair, found []morph.Found, lemma uint32, shape rank.Shape) []rank.Pair {
	for _, r := range found {
		s, pos := t.summarize(r.Grammar), uint32(r.POS)
		f = append(f,
			whole.Pair(s.whole, 0),
			classOfEnding.Pair(s.class, uint32(len(r.Suffixes))),
			wholeOfEnding.Pair(s.whole, r.Ending),
			wholeOfForm.Pair(s.whole+lemma, r.Ending),
			posOfLemma.Pair(lemma, pos),
			classOfLemma.Pair(lemma, s.class),
			posOfShape.Pair(pos, uint32(shape.Case())|uint32(r.Flags)<<8),
			rarity.Pair(uint32(r.Cost), 0),
		)
	}
	return f
}

// nobody stands beyond a sentence's ends.
var nobody Word

// A setting is what a token's sentence says, as far as the templates look.
type setting struct {
	left, right, farRight *Word
	genitive, pronoun     uint32 // the nearest before it
	owned                 uint32 // the nearest possessed word after it
	verb, verbForm        uint32 // the nearest after it
}

// How many tokens away an owner or a subject, and a verb, are looked for.
const (
	lookBack  = 4
	lookAhead = 6
)

func (t *Tagger) setting(i int) setting {
	s, own := setting{left: &nobody, right: &nobody, farRight: &nobody}, t.spans[i]
	for j := i - 1; j >= max(i-lookBack, 0) && t.spans[j].Kind != text.Newline && own.Start-t.spans[j].Start <= text.Reach; j-- {
		n := t.neighbour(j)
		if n.ends {
			break
		}
		if j == i-1 {
			s.left = n
		}
		if n.genitive && s.genitive == 0 {
			s.genitive = n.subject + uint32(min(i-j, 3))
		}
		if n.pronoun && s.pronoun == 0 {
			s.pronoun = n.subject
		}
	}
	for j := i + 1; j <= i+lookAhead && j < len(t.spans) && t.spans[j].Kind != text.Newline && t.spans[j].End-own.End <= text.Reach; j++ {
		n := t.neighbour(j)
		switch j - i {
		case 1:
			s.right = n
		case 2:
			s.farRight = n
		}
		if n.owner != 0 && s.owned == 0 && s.verb == 0 {
			s.owned = n.owner + uint32(min(j-i, 3))
		}
		if n.pos == lexicon.Verb && s.verb == 0 {
			s.verb, s.verbForm = n.lemma+bit(n.passive), n.role+n.subject+bit(n.passive)
		}
		if n.ends || s.verb != 0 && j > i+1 {
			break
		}
	}
	return s
}

// AppendContext appends the features of each candidate for token i.
func (t *Tagger) AppendContext(f []rank.Pair, i int, candidates []Candidate) []rank.Pair {
	s, token := t.setting(i), &t.tokens[i]
	chosen, start := token.Chosen, bit(s.left == &nobody)
	for k := range candidates {
		c := &candidates[k]
		pos := uint32(c.pos)
		f = append(f,
			classLeft.Pair(c.class, s.left.class),
			classRight.Pair(c.class, s.right.class),
			classBetween.Pair(c.class+3*s.left.class, s.right.class),
			classTwoRight.Pair(c.class+3*s.right.class, s.farRight.class),
			roleLeftLemma.Pair(c.role+c.subject, s.left.lemma),
			classRightLemma.Pair(c.class, s.right.lemma),
			lemmaLeft.Pair(chosen.Key+pos, s.left.class),
			lemmaRight.Pair(chosen.Key+pos, s.right.class),
			ownerOwned.Pair(c.owner, s.genitive),
			roleOwned.Pair(c.role, s.genitive),
			roleOwner.Pair(c.role, s.owned),
			roleVerb.Pair(c.role, s.verb),
			roleVerbForm.Pair(c.role, s.verbForm),
			roleSubject.Pair(c.role+c.subject, s.pronoun),
			rankChoice.Pair(pos|uint32(chosen.POS)<<8|uint32(token.Shape.Case())<<16|start<<24, bit(c.tag == chosen.Tag)),
		)
	}
	return f
}

func bit(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}
