package train

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/lang/grammar"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
	"github.com/govde-nlp/govde/internal/train/accuracy"
)

// grader grades readings against a treebank's labels.
type grader struct {
	rank.Reader
	features [][]string // by tag: the Universal Dependencies features that it shows
	derived  []bool     // by lemma
}

func newGrader(image *automaton.Image, g *grammar.Grammar) *grader {
	j := &grader{Reader: rank.Reader{Image: image, ASCII: true}}
	names, _ := image.Names()
	for _, name := range names {
		j.features = append(j.features, g.TagFeatures(name))
	}
	j.derived = make([]bool, image.NumLemmas())
	for _, s := range image.Stems {
		j.derived[s.Lemma] = j.derived[s.Lemma] || s.Origin() != 0
	}
	return j
}

// agreement is -1 for a wrong lemma, and otherwise grows with how well the
// part of speech and the features fit.
func (j *grader) agreement(gold accuracy.Token, id rank.ID, pos lexicon.POS, tag uint32, trustPOS bool) int {
	lemma, want := accuracy.Fold(string(rank.AppendLemma(nil, j.Image, id, []byte(gold.Form)))), accuracy.Fold(gold.Lemma)
	if lemma != want {
		_, last := utf8.DecodeLastRuneInString(want)
		if !gold.Root || id&rank.Outside != 0 || !j.derived[id] || len(lemma) <= len(want) || !strings.HasPrefix(lemma, want[:len(want)-last]) {
			return -1
		}
	}
	if gold.Root {
		return 0
	}
	points := 10
	if trustPOS && pos.String() == gold.UPOS {
		points += 5
	}
	feats := strings.Split(gold.Feats, "|")
	for _, key := range []string{"Case=", "VerbForm=", "Person[psor]=", "Mood=Imp", "Mood=Opt"} {
		find := func(f string) bool { return strings.HasPrefix(f, key) && f != "Case=Nom" && f != "VerbForm=Fin" }
		got, want := slices.IndexFunc(j.features[tag], find), slices.IndexFunc(feats, find)
		switch {
		case got >= 0 && want >= 0 && j.features[tag][got] == feats[want]:
			points++
		case got >= 0:
			points--
		}
	}
	return points
}

// grades turns the agreements of a token's readings into grades, or returns
// nil if no reading has the right lemma.
func grades(agreements []int) []uint8 {
	best := slices.Max(agreements)
	if best < 0 {
		return nil
	}
	grades := make([]uint8, len(agreements))
	for i, a := range agreements {
		if a == best {
			grades[i] = right
		} else if a >= 0 {
			grades[i] = lemmaOnly
		}
	}
	return grades
}

type reading struct {
	features []rank.Pair
	penalty  int32
	grade    uint8
	unlisted bool // it is unknown, or a name
}

// readings returns a token's graded readings, or nil if none is right.
func (j *grader) readings(gold accuracy.Token, trustPOS bool) []reading {
	var readings []reading
	var agreements []int
	matches := j.Matches([]byte(gold.Form))
	features := j.AppendFeatures(nil)
	for _, m := range matches {
		common := features[:rank.MatchFeatures]
		features = features[rank.MatchFeatures:]
		for _, tag := range j.Tags(&m) {
			readings = append(readings, reading{features: slices.Concat(common, features[:rank.TagFeatures]), penalty: max(m.Penalty, 0), unlisted: m.Flags != 0 || m.POS == lexicon.Propn})
			features = features[rank.TagFeatures:]
			agreements = append(agreements, j.agreement(gold, m.ID, rank.FinalPOS(&m, &j.Image.Tags[tag]), tag, trustPOS))
		}
	}
	grades := grades(agreements)
	for i := range grades {
		readings[i].grade = grades[i]
	}
	return readings[:len(grades)]
}
