package main

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
	"github.com/govde-nlp/govde/internal/lang/turkish"
	"github.com/govde-nlp/govde/internal/text"
	"github.com/govde-nlp/govde/internal/train"
)

// frequencies holds what plain text says about each lower-case form.
type frequencies struct {
	count    map[string]float64    // in ten million words
	capitals map[string][2]float64 // inside a sentence: how often lower-case, and how often capitalized
}

func readFrequencies(subtitles, wikipedia string) frequencies {
	f := frequencies{map[string]float64{}, map[string][2]float64{}}
	for form, rarity := range turkish.Forms() {
		f.count[form] += 8e6 * math.Pow(10, -float64(rarity)/100)
	}
	for _, fields := range lexicon.Lines(subtitles) {
		n, _ := strconv.Atoi(fields[1])
		f.count[fields[0]] += float64(n) / 200
	}
	for line := range strings.Lines(wikipedia) {
		for i, word := range strings.Fields(line) {
			lower := string(text.AppendLower(nil, []byte(word)))
			f.count[lower] += 3
			if c := f.capitals[lower]; i > 0 && lower == word {
				f.capitals[lower] = [2]float64{c[0] + 1, c[1]}
			} else if i > 0 {
				f.capitals[lower] = [2]float64{c[0], c[1] + 1}
			}
		}
	}
	return f
}

// rootCounts is the evidence for a lemma in one part of speech.
type rootCounts struct {
	expected float64 // its share of the forms that it can read
	reach    float64 // all those forms
	own      float64 // the forms that no other lemma can read
	ownForms float64 // and how many distinct ones
	bare     float64 // its expected count without suffixes
	capitals [2]float64
}

type option struct {
	root, ending rank.Feature
	lemma        uint32
	bare         bool
	prior        float64
}

// gatherPriors shares each form's count out among its readings, by expectation
// maximization, and turns the totals into priors about roots and endings.
func gatherPriors(image *automaton.Image, f frequencies) map[rank.Feature][]train.Prior {
	reader := rank.Reader{Image: image}
	forms := slices.Sorted(maps.Keys(f.count))
	unlisted := map[rank.Feature]uint32{} // roots that only frequent forms suggest
	options := make([][]option, len(forms))
	for i, form := range forms {
		matches := reader.Matches([]byte(form))
		for _, m := range matches {
			if m.Flags != 0 && matches[0].Flags == 0 {
				continue
			}
			if m.Flags != 0 {
				unlisted[rank.Root.Of(m.Key, uint32(m.POS))] = m.Key
			}
			cost := uint8(math.MaxUint8)
			for _, tag := range reader.Tags(&m) {
				cost = min(cost, image.Tags[tag].Cost)
			}
			prior := math.Exp(-1.5 * float64(cost))
			if name := m.POS == lexicon.Propn; name != strings.Contains(form, "'") && m.Ending != 0 {
				prior /= 50
			}
			options[i] = append(options[i], option{rank.Root.Of(m.Key, uint32(m.POS)), rank.Ending.Of(m.Ending, uint32(m.POS)), m.Key, m.Ending == 0, prior})
		}
	}
	roots, endings := map[rank.Feature]*rootCounts{}, map[rank.Feature]float64{}
	for round := range 6 {
		nextRoots, nextEndings := map[rank.Feature]*rootCounts{}, map[rank.Feature]float64{}
		for i, form := range forms {
			odds, total, alone := make([]float64, len(options[i])), 0.0, true
			for j, o := range options[i] {
				odds[j] = o.prior
				if round > 0 {
					odds[j] *= (roots[o.root].expected + 0.1) * (endings[o.ending] + 0.01)
				}
				total, alone = total+odds[j], alone && o.lemma == options[i][0].lemma
			}
			for j, o := range options[i] {
				share, count := odds[j]/total, f.count[form]
				r := nextRoots[o.root]
				if r == nil {
					r = &rootCounts{}
					nextRoots[o.root] = r
				}
				r.expected, r.reach = r.expected+share*count, r.reach+count
				if alone {
					r.own, r.ownForms = r.own+count, r.ownForms+1
				}
				if o.bare {
					r.bare += share * count
				}
				if o.bare || strings.Contains(form, "'") {
					r.capitals = [2]float64{r.capitals[0] + f.capitals[form][0], r.capitals[1] + f.capitals[form][1]}
				}
				// A few very common forms must not decide what endings are usual.
				nextEndings[o.ending] += share * math.Sqrt(count)
			}
		}
		roots, endings = nextRoots, nextEndings
	}
	priors := map[rank.Feature][]train.Prior{}
	for feature, count := range endings {
		priors[feature] = []train.Prior{prior("ending", math.Log1p(count)/2)}
	}
	for _, s := range image.Stems[1:] {
		if r := roots[rank.Root.Of(s.Key, uint32(s.POS()))]; r != nil {
			addRootPriors(priors, &s, r)
		}
	}
	for feature, key := range unlisted {
		if r := roots[feature]; r.expected > 5 {
			priors[rank.Lemma.Of(key, 0)] = []train.Prior{prior("unlisted", math.Log1p(r.expected)/4), prior("unlisted bare", math.Log1p(r.bare)/4), prior("unlisted forms", math.Log(r.reach/r.expected))}
		}
	}
	return priors
}

func prior(name string, value float64) train.Prior {
	return train.Prior{Name: automaton.Hash(name), Value: value}
}

func addRootPriors(priors map[rank.Feature][]train.Prior, s *automaton.Stem, r *rootCounts) {
	pos, origin := s.POS().String(), strconv.Itoa(int(s.Origin()))
	var list []train.Prior
	for _, c := range []struct {
		name  string
		value float64
	}{{"expected", r.expected}, {"reach", r.reach}, {"own", r.own}, {"forms", r.ownForms * 4}, {"bare", r.bare}} {
		v := math.Log1p(c.value) / 4
		list = append(list, prior(c.name, v), prior(c.name+pos, v/2), prior(c.name+origin, v/2))
	}
	priors[rank.Root.Of(s.Key, uint32(s.POS()))] = list
	if odds := math.Log((r.capitals[1] + 0.5) / (r.capitals[0] + 0.5)); odds != 0 {
		priors[rank.RootShape.Of(s.Key, rank.RootShapeValue(s.POS(), false))] = []train.Prior{prior("capitalized"+pos, odds/2)}
		priors[rank.RootShape.Of(s.Key, rank.RootShapeValue(s.POS(), true))] = []train.Prior{prior("lower"+pos, odds/2)}
	}
}
