package train

import (
	"math"
	"slices"

	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/text"
	"github.com/govde-nlp/govde/internal/train/accuracy"
)

// sentenceReader reads sentences as the engine would, with one word model.
type sentenceReader struct {
	readers *rank.BatchReader
	words   map[string]*rank.Word
}

func (t *Trainer) newSentenceReader(weights map[rank.Feature]int32) (*sentenceReader, error) {
	file, err := rank.PackModel(weights)
	if err != nil {
		return nil, err
	}
	model, err := rank.OpenModel(file)
	return &sentenceReader{rank.NewBatchReader(rank.Reader{Image: t.Image, Model: model, ASCII: true}), map[string]*rank.Word{}}, err
}

// each calls visit for each word that has a neighbour.
func (l *sentenceReader) each(sentence []accuracy.Token, visit func(accuracy.Token, *rank.Word, *rank.Window)) {
	words, spans, at := make([]*rank.Word, len(sentence)), make([]text.Span, len(sentence)), uint32(0)
	for i, t := range sentence {
		spans[i] = text.Span{Start: at, End: at + uint32(len(t.Form)), Kind: text.KindOf([]byte(t.Form))}
		if l.words[t.Form] == nil {
			read := make([]rank.Word, 1)
			l.readers.Read(read, [][]byte{[]byte(t.Form)})
			read[0].Settle(spans[i].Kind)
			l.words[t.Form] = &read[0]
		}
		at, words[i] = spans[i].End+1, l.words[t.Form]
	}
	var window rank.Window
	for i, t := range sentence {
		if spans[i].Kind == text.Word && window.Fill(spans, i, func(j int) (rank.NeighbourInfo, bool) {
			return words[j].NeighbourInfo(), rank.Ends([]byte(sentence[j].Form))
		}) {
			visit(t, words[i], &window)
		}
	}
}

// addWindows adds an example for each token of a corpus that has a choice.
func (f *fit) addWindows(j *grader, l *sentenceReader, c Corpus) {
	var features []rank.Pair
	for _, s := range c.Sentences {
		l.each(s, func(t accuracy.Token, word *rank.Word, window *rank.Window) {
			if word.Count < 2 || t.Lemma == "" {
				return
			}
			var claims []claim
			for _, o := range word.Options[:word.Count] {
				claims = append(claims, claim{o.ID, o.POS, uint32(o.Tag)})
			}
			e := example{weight: c.Weight}
			for i, grade := range j.grade(t, claims, &c) {
				c := candidate{grade: grade, fixed: -float64(word.Options[i].Deficit) / rank.Unit}
				features = window.AppendFeatures(features[:0], &word.Options[i])
				for _, feature := range features {
					c.stored = append(c.stored, f.storedWeight(feature.Feature(), shared))
				}
				e.candidates = append(e.candidates, c)
			}
			if e.candidates != nil {
				f.examples = append(f.examples, e)
			}
		})
	}
}

// The first context features pair one thing about the option with one neighbour,
// and so can be counted in plain text.
const countedFeatures = int(rank.LemmaRightLemma-rank.ClassLeftClass) + 1

// contextPriors learns from words that leave no doubt what company each class and
// lemma keeps: a prior is the pointwise mutual information of a feature's pair.
func contextPriors(l *sentenceReader, sentences [][]accuracy.Token) map[rank.Feature][]Prior {
	var joint [countedFeatures]map[[2]uint32]float64
	var alone [countedFeatures][2]map[uint32]float64
	for i := range joint {
		joint[i], alone[i] = map[[2]uint32]float64{}, [2]map[uint32]float64{{}, {}}
	}
	var total [countedFeatures]float64
	contested := map[uint32]int{} // by a lemma's or a root's value: how often another lemma is its rival
	for _, s := range sentences {
		l.each(s, func(_ accuracy.Token, word *rank.Word, window *rank.Window) {
			best := &word.Options[0]
			sureClass, sureLemma := true, true
			for _, o := range word.Options[:word.Count] {
				if slices.ContainsFunc(word.Options[:word.Count], func(rival rank.Option) bool { return rival.ID != o.ID }) {
					contested[o.Key]++
					contested[o.Key+uint32(o.POS)]++
				}
			}
			for _, o := range word.Options[1:word.Count] {
				if o.Deficit < 2*rank.Unit {
					sureClass, sureLemma = false, sureLemma && o.ID == best.ID
				}
			}
			for i, feature := range window.AppendFeatures(nil, best)[:countedFeatures] {
				if pair := rank.ContextTemplates[i].Values(feature); sureClass || sureLemma && pair[0] == best.Key {
					joint[i][pair]++
					alone[i][0][pair[0]]++
					alone[i][1][pair[1]]++
					total[i]++
				}
			}
		})
	}
	priors := map[rank.Feature][]Prior{}
	for i := range joint {
		// The headword model learns from much more text, and has room only for the lemmas that need it.
		const often = 5
		lexical := rank.ContextTemplates[i] >= rank.RootLeftClass && l.readers.Readers[0].Image.Headwords != 0
		wanted := func(value uint32) bool { return !lexical || contested[value] >= often }
		add := func(pair [2]uint32) {
			seen, expected := joint[i][pair], alone[i][0][pair[0]]*alone[i][1][pair[1]]/total[i]
			if information := math.Log((seen + 1) / (expected + 1)); max(seen, expected) >= 2 && math.Abs(information) > 0.4 {
				priors[rank.ContextTemplates[i].Of(pair[0], pair[1])] = []Prior{{uint32(i), information}}
			}
		}
		for pair := range joint[i] {
			if wanted(pair[0]) {
				add(pair)
			}
		}
		// Pairs that never occur are telling only if both halves are common.
		var common [2][]uint32
		for side := range common {
			for value, n := range alone[i][side] {
				if n >= 30 && (side == 1 || wanted(value)) {
					common[side] = append(common[side], value)
				}
			}
		}
		for _, a := range common[0] {
			for _, b := range common[1] {
				add([2]uint32{a, b})
			}
		}
	}
	return priors
}
