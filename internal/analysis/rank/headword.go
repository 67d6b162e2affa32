package rank

import (
	"slices"

	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
)

// In the headword convention, rules settle where a lemma is cut, and the model only
// chooses between different words. suffixes.txt names the suffixes that the rules are
// about, and the compiler puts that into the tags.

func (r *Reader) headwords() bool { return r.Image.Headwords != 0 }

// listedStems describes the stems that have matched so far.
type listedStems struct {
	longest uint8  // apart from names
	verbs   uint32 // a bit for each length, modulo 32
}

// sift drops the tags of a match that take a longer headword apart: öl-dür beside
// öldür, and göz-lük beside gözlük. It reports whether any is left.
func (r *Reader) sift(m *Match, stem *automaton.Stem, listed *listedStems) bool {
	tags, from, likely := r.Image.TagsAt(m.Node), len(r.sifted), false
	for _, tag := range tags {
		t := &r.Image.Tags[tag]
		voices := uint32(1)<<(t.Flags>>automaton.TagVoicedShift) - 1
		if listed.verbs>>(m.Length%32)>>1&voices != 0 {
			continue
		}
		// Nor is a word formed with a rare suffix where a plain reading fits: göz-le-r.
		if t.Cut > 0 && (listed.longest > m.Length || t.Cost >= suspectCost && r.cost == 0) {
			continue
		}
		r.sifted, likely = append(r.sifted, tag), likely || t.Cost < suspectCost
	}
	if likely && m.POS != lexicon.Propn {
		listed.longest = max(listed.longest, m.Length)
	}
	if likely && m.POS == lexicon.Verb && stem.Info&automaton.StemHeadword != 0 {
		listed.verbs |= 1 << (m.Length % 32)
	}
	m.siftedFrom, m.siftedTo = uint16(from), uint16(len(r.sifted))
	return len(r.sifted) > from
}

// endsInCommonNoun reports whether a stem, with the suffixes that lead to a node, can
// be the last word of a name such as Millî Eğitim Bakanlığı.
func (r *Reader) endsInCommonNoun(stem *automaton.Stem, end automaton.Node) bool {
	return stem.POS() != lexicon.Propn && slices.ContainsFunc(r.Image.TagsAt(end), func(tag uint32) bool {
		return r.Image.Tags[tag].Flags&automaton.TagHead != 0
	})
}

// LemmaID returns the lemma of a match of the current word with one of its tags. It is
// the match's own, unless the tag has suffixes that form a word and so stay.
func (r *Reader) LemmaID(m *Match, tag uint32) ID {
	t := &r.Image.Tags[tag]
	end := int(m.Length) + int(t.Cut)
	if t.Cut == 0 || end > r.limit {
		return m.ID
	}
	id := r.outside(end)
	if m.Flags&Unknown == 0 {
		id = id&^foreign | formed | ID(m.Spelling&spellingMask)<<spellingShift
	}
	if t.Flags&automaton.TagAltered != 0 {
		id |= altered
	}
	return id
}
