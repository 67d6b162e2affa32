package rank

import (
	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
)

// Greedy returns the choice of the published walk, which checks no suffix.
func (r *Reader) Greedy(word []byte) Word {
	r.load(word)
	return Word{Options: [MaxOptions]Option{{Choice: r.greedy()}}, Count: 1}
}

func (r *Reader) greedy() Choice {
	unknown := Choice{ID: r.outside(r.limit), POS: lexicon.X, Flags: Unknown}
	if r.clipped || r.shape == Numeric {
		return unknown
	}
	lemma, found, walked := r.Image.Greedy(r.key[:r.limit])
	if found {
		return Choice{ID: ID(lemma), POS: lexicon.X}
	}
	if walked > 0 && r.stemChars&automaton.CharOther == 0 {
		unknown.ID = r.outside(walked)
	}
	return unknown
}
