// Package train fits the ranking model to treebanks.
//
// Treebanks disagree on what a lemma is. So a feature has a weight that all
// share and one for each treebank, and the model keeps the shared weight plus a
// chosen blend of the others.
package train

import (
	"math"
	"slices"
	"sync"

	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/lang/grammar"
	"github.com/govde-nlp/govde/internal/train/accuracy"
)

// Corpus is a treebank, and how much to listen to it.
type Corpus struct {
	Sentences [][]accuracy.Token
	Weight    float64 // of each of its tokens
	Blend     float64 // of its own convention in the model
	TrustPOS  bool    // whether to learn its parts of speech
	POSOnly   bool    // and nothing else

	// LemmasOnly marks a corpus in the model's own convention, with no other labels.
	LemmasOnly bool

	// Counts makes the corpus a list of separate words: sentence i is one, that counts so many times.
	Counts []float64

	// Unlisted marks a corpus of words that the dictionary lacks. It gets weights of
	// its own only for the features that tell such words from others.
	Unlisted bool
}

// Prior is something known about a feature beforehand, such as its frequency.
// Priors of one name share a weight, so they also serve features that no
// treebank has.
type Prior struct {
	Name  uint32
	Value float64
}

// Trainer holds what is known before the treebanks are read.
type Trainer struct {
	Image   *automaton.Image
	Grammar *grammar.Grammar

	// Treebank is the image of that convention, if Image is of the headword one.
	Treebank *automaton.Image

	Base   map[rank.Feature]int32 // weights to start from
	Priors map[rank.Feature][]Prior
	Text   [][]accuracy.Token // sentences without labels, for priors about context

	// Spread is the variance allowed to a shared weight, and OwnSpread to a
	// treebank's own; zero gives treebanks none.
	// ContextSpread is for the features of neighbours, which all treebanks share.
	Spread, OwnSpread, ContextSpread float64
}

// A parameter or a stored weight is shared, or belongs to one corpus.
const shared = -1

type name struct {
	corpus int32
	prior  bool
	hash   uint32
}

// fit is one run of the trainer.
type fit struct {
	Trainer
	problem
	parameters, storedNumbers map[name]int32
}

func (f *fit) parameter(n name) int32 {
	i, ok := f.parameters[n]
	if !ok {
		i = int32(len(f.variance))
		f.parameters[n] = i
		if n.corpus == shared {
			f.variance = append(f.variance, f.Spread)
		} else {
			f.variance = append(f.variance, f.OwnSpread)
		}
	}
	return i
}

// storedWeight returns the number of a feature's weight as one corpus sees it.
func (f *fit) storedWeight(feature rank.Feature, corpus int32) int32 {
	i, ok := f.storedNumbers[name{corpus: corpus, hash: feature}]
	if ok {
		return i
	}
	a := storedWeight{fixed: float64(f.Base[feature]) / rank.Unit}
	owners := []int32{shared}
	if corpus != shared && f.OwnSpread > 0 {
		owners = append(owners, corpus)
	}
	for _, owner := range owners {
		a.terms = append(a.terms, term{f.parameter(name{corpus: owner, hash: feature}), 1})
		for _, c := range f.Priors[feature] {
			a.terms = append(a.terms, term{f.parameter(name{owner, true, c.Name}), c.Value})
		}
	}
	f.storedNumbers[name{corpus: corpus, hash: feature}] = int32(len(f.stored))
	f.stored = append(f.stored, a)
	return int32(len(f.stored) - 1)
}

// Fit returns the weights that best explain the corpora: first those for words
// by themselves, then, on top of them, those for neighbours.
func (t *Trainer) Fit(corpora []Corpus) (map[rank.Feature]int32, error) {
	// On its own examples the word model is too sure to leave the neighbours
	// anything to learn. So each part is read by a model of the other parts, and in
	// its own convention, so that neighbours are not blamed for another's.
	var weights map[rank.Feature]int32
	var held [parts][]Corpus
	var models [parts]func(blend []float64) map[rank.Feature]int32
	var running sync.WaitGroup
	running.Go(func() { weights = t.FitWords(corpora) })
	for part := range parts {
		rest := slices.Clone(corpora)
		held[part] = slices.Clone(corpora)
		for i, c := range corpora {
			if c.Counts == nil {
				held[part][i].Sentences, rest[i].Sentences = Split(c.Sentences, part, parts)
			}
		}
		running.Go(func() { models[part] = t.fitWords(rest) })
	}
	running.Wait()

	l, err := t.newSentenceReader(weights)
	if err != nil {
		return nil, err
	}
	grader := t.newGrader()
	context := newFit(Trainer{Base: weights, Priors: contextPriors(l, t.Text), Spread: t.ContextSpread})
	for part, model := range models {
		for i, c := range held[part] {
			if c.Counts != nil {
				continue
			}
			if i == 0 || t.OwnSpread > 0 {
				blend := make([]float64, len(corpora))
				blend[i] = 1
				if l, err = t.newSentenceReader(model(blend)); err != nil {
					return nil, err
				}
			}
			context.addWindows(grader, l, c)
		}
	}
	return context.weights(context.solve(), nil), nil
}

// FitWords is Fit without the neighbours.
func (t *Trainer) FitWords(corpora []Corpus) map[rank.Feature]int32 {
	blend := make([]float64, len(corpora))
	for i, c := range corpora {
		blend[i] = c.Blend
	}
	return t.fitWords(corpora)(blend)
}

const parts = 2

// Split returns one of n runs of neighbouring sentences, and all the others.
func Split(sentences [][]accuracy.Token, i, n int) (part, rest [][]accuracy.Token) {
	from, to := len(sentences)*i/n, len(sentences)*(i+1)/n
	return sentences[from:to], slices.Concat(sentences[:from], sentences[to:])
}

// fitWords returns the word model as a function of the blend of conventions.
func (t *Trainer) fitWords(corpora []Corpus) func(blend []float64) map[rank.Feature]int32 {
	f, j := newFit(*t), t.newGrader()
	for i, c := range corpora {
		f.addWords(j, c, int32(i))
	}
	solution := f.solve()
	return func(blend []float64) map[rank.Feature]int32 { return f.weights(solution, blend) }
}

func newFit(t Trainer) *fit {
	return &fit{Trainer: t, parameters: map[name]int32{}, storedNumbers: map[name]int32{}}
}

// addWords adds an example for each distinct token of a corpus.
func (f *fit) addWords(j *grader, c Corpus, corpus int32) {
	counts := map[accuracy.Token]float64{}
	var tokens []accuracy.Token
	for i, s := range c.Sentences {
		for _, t := range s {
			if counts[t] == 0 && t.Counts() {
				tokens = append(tokens, t)
			}
			if c.Counts != nil {
				counts[t] += c.Counts[i]
			} else {
				counts[t]++
			}
		}
	}
	for _, t := range tokens {
		readings := j.readings(t, &c)
		if c.POSOnly {
			readings = slices.DeleteFunc(readings, func(r reading) bool { return r.grade == wrong })
		}
		if !slices.ContainsFunc(readings, func(r reading) bool { return r.grade != right }) && (c.LemmasOnly || len(readings) < 2) {
			continue
		}
		e := example{weight: c.Weight * counts[t]}
		for _, r := range readings {
			option := candidate{grade: r.grade, fixed: -float64(r.penalty) / rank.Unit}
			for i, feature := range r.features {
				owner := corpus
				if c.Unlisted && (!r.unlisted || !tellsUnlisted(i)) {
					owner = shared
				}
				option.stored = append(option.stored, f.storedWeight(feature.Feature(), owner))
			}
			e.candidates = append(e.candidates, option)
		}
		f.examples = append(f.examples, e)
	}
}

// tellsUnlisted reports whether a reading's feature i tells an unknown word from others.
func tellsUnlisted(i int) bool {
	return i < rank.MatchFeatures && slices.Contains([]rank.Template{rank.StemShape, rank.Competition, rank.GuessShape}, rank.MatchTemplates[i])
}

// weights blends the parameters into one integer for each feature.
func (f *fit) weights(parameters, shares []float64) map[rank.Feature]int32 {
	blend := func(n name) (v float64) {
		for n.corpus = shared; int(n.corpus) < len(shares); n.corpus++ {
			if i, ok := f.parameters[n]; ok && n.corpus == shared {
				v += parameters[i]
			} else if ok {
				v += shares[n.corpus] * parameters[i]
			}
		}
		return v
	}
	priors, weights := map[uint32]float64{}, map[rank.Feature]int32{}
	for n := range f.parameters {
		if n.prior {
			priors[n.hash] = blend(n)
		}
	}
	set := func(feature rank.Feature) {
		v := blend(name{hash: feature})
		for _, c := range f.Priors[feature] {
			v += c.Value * priors[c.Name]
		}
		// Tiny weights change no choice, and would be a third of the model.
		if w := f.Base[feature] + int32(math.Round(v*rank.Unit)); w > 1 || w < -1 {
			weights[feature] = w
		}
	}
	for feature := range f.Base {
		set(feature)
	}
	for feature := range f.Priors {
		set(feature)
	}
	for n := range f.storedNumbers {
		set(n.hash)
	}
	return weights
}
