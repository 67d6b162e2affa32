package train

import (
	"slices"
	"strings"

	"github.com/govde-nlp/govde/internal/analysis/morph"
	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/analysis/tagger"
	"github.com/govde-nlp/govde/internal/engine"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
	"github.com/govde-nlp/govde/internal/train/accuracy"
)

// FitTagger returns the weights of the tagger's model: first those for readings by
// themselves, then, on top of them, those for sentences. Each engine chooses lemmas in its
// convention, so that one model serves them all. Of t it heeds the three spreads.
//
// In a corpus with LemmasOnly, a token's Feats are the names of its suffixes, joined by commas.
func (t *Trainer) FitTagger(engines []*engine.Engine, corpora []Corpus) (map[rank.Feature]int32, error) {
	blend := make([]float64, len(corpora))
	for i, c := range corpora {
		blend[i] = c.Blend
	}
	alone, seen := newFit(Trainer{Spread: t.Spread, OwnSpread: t.OwnSpread}), map[aloneKey]int{}
	err := eachToken(engines, corpora, nil, func(at place) {
		key := aloneKey{at.gold, at.engine, at.corpus, at.token.Chosen.ID}
		if i, ok := seen[key]; ok {
			if i >= 0 {
				alone.examples[i].weight += at.weight
			}
			return
		}
		found := at.tagger.Readings(at.index, at.token.Chosen.ID)
		inflections := make([]*morph.Inflection, len(found))
		for i, f := range found {
			inflections[i] = f.Inflection
		}
		features := at.tagger.AppendAlone(nil, found, at.token.Chosen.Key, at.token.Shape)
		seen[key] = -1
		if alone.addTagged(at, &corpora[at.corpus], inflections, features, make([]int32, len(found))) {
			seen[key] = len(alone.examples) - 1
		}
	})
	if err != nil {
		return nil, err
	}
	weights := alone.weights(alone.solve(), blend)

	context := newFit(Trainer{Base: weights, Spread: t.ContextSpread, OwnSpread: t.ContextSpread / 2})
	err = eachToken(engines, corpora, weights, func(at place) {
		candidates := at.tagger.Candidates(at.index)
		inflections, scores := make([]*morph.Inflection, len(candidates)), make([]int32, len(candidates))
		for i, c := range candidates {
			inflections[i], scores[i] = c.Inflection, c.Alone
		}
		context.addTagged(at, &corpora[at.corpus], inflections, at.tagger.AppendContext(nil, at.index, candidates), scores)
	})
	return context.weights(context.solve(), blend), err
}

type aloneKey struct {
	gold           accuracy.Token
	engine, corpus int
	lemma          rank.ID
}

// A place is a labelled token in the sentence that a tagger has at hand.
type place struct {
	tagger                *tagger.Tagger
	engine, corpus, index int
	gold                  accuracy.Token
	token                 tagger.Token
	weight                float64
}

func eachToken(engines []*engine.Engine, corpora []Corpus, weights map[rank.Feature]int32, visit func(place)) error {
	file, err := rank.PackModel(weights)
	if err != nil {
		return err
	}
	model, err := rank.OpenModel(file)
	if err != nil {
		return err
	}
	for number, e := range engines {
		t, err := e.NewTagger(model)
		if err != nil {
			return err
		}
		w := e.Acquire()
		for corpus, c := range corpora {
			for k, s := range c.Sentences {
				// A treebank's sentences are shared out among the engines. Ours are too few for that.
				if !c.LemmasOnly && k%len(engines) != number {
					continue
				}
				b, spans := w.Join(len(s), func(i int) string { return s[i].Form })
				var tokens []tagger.Token
				for _, r := range w.Choose(b, spans) {
					tokens = append(tokens, r.TaggerToken())
				}
				t.Begin(b, spans, tokens)
				for i, gold := range s {
					if gold.Counts() && gold.UPOS+gold.Feats != "" {
						visit(place{t, number, corpus, i, gold, tokens[i], c.Weight})
					}
				}
			}
		}
		w.Release()
	}
	return nil
}

// addTagged adds an example, and reports whether the label told the readings apart.
func (f *fit) addTagged(at place, c *Corpus, inflections []*morph.Inflection, features []rank.Pair, scores []int32) bool {
	if len(inflections) < 2 {
		return false
	}
	grades := gradeInflections(at.gold, c, inflections)
	if slices.Min(grades) == slices.Max(grades) {
		return false
	}
	e, each := example{weight: at.weight}, len(features)/len(inflections)
	for i, grade := range grades {
		option := candidate{grade: grade, fixed: float64(scores[i]) / rank.Unit}
		for _, feature := range features[i*each:][:each] {
			option.stored = append(option.stored, f.storedWeight(feature.Feature(), int32(at.corpus)))
		}
		e.candidates = append(e.candidates, option)
	}
	f.examples = append(f.examples, e)
	return true
}

// gradeInflections makes right those whose features fit best and that have the part of
// speech, if any has. The others whose features fit best get the middle grade.
func gradeInflections(gold accuracy.Token, c *Corpus, inflections []*morph.Inflection) []uint8 {
	fits := make([]int, len(inflections))
	for i, inflection := range inflections {
		if c.LemmasOnly {
			var names []string
			for _, s := range inflection.Suffixes {
				names = append(names, s.Suffix.Name)
			}
			if strings.HasSuffix(","+strings.Join(names, ","), ","+gold.Feats) {
				fits[i] = 1
			}
		} else {
			fits[i] = -disagreements(gold, inflection)
		}
	}
	best, grades := slices.Max(fits), make([]uint8, len(fits))
	for i, fit := range fits {
		if fit == best {
			grades[i] = lemmaOnly
			if c.TrustPOS && inflections[i].POS.String() == gold.UPOS {
				grades[i] = right
			}
		}
	}
	if !slices.Contains(grades, right) {
		for i := range grades {
			grades[i] *= right / lemmaOnly
		}
	}
	return grades
}

// marked lists the features that every treebank writes where a word has them.
var marked = []string{
	"Case=Acc", "Case=Dat", "Case=Loc", "Case=Abl", "Case=Gen", "Case=Ins", "Case=Equ", "Number=Plur", "Person=1", "Person=2",
	"Person[psor]=1", "Person[psor]=2", "Person[psor]=3", "Number[psor]=Plur", "Polarity=Neg",
	"VerbForm=Part", "VerbForm=Conv", "Mood=Imp", "Mood=Opt",
}

func disagreements(gold accuracy.Token, reading *morph.Inflection) (n int) {
	// Some treebanks call a verb's other forms nouns, adjectives and adverbs, and say no more.
	deverbal := reading.POS == lexicon.Verb && slices.Contains([]string{"NOUN", "ADJ", "ADV"}, gold.UPOS)
	if deverbal && !strings.Contains(reading.Features, "VerbForm") {
		n += 2
	}
	for _, pair := range marked {
		untold := deverbal && (strings.HasPrefix(pair, "VerbForm") || pair == "Polarity=Neg")
		if !untold && strings.Contains(gold.Feats, pair) != strings.Contains(reading.Features, pair) {
			n++
		}
	}
	return n
}
