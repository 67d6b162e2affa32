package train

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
	"github.com/govde-nlp/govde/internal/train/accuracy"
)

// grader grades readings against a treebank's labels.
type grader struct {
	rank.Reader
	features [][]string // by tag: the Universal Dependencies features that it shows
	derived  []bool     // by lemma
	cuts     *cuts      // nil in the treebank convention
}

func (t *Trainer) newGrader() *grader {
	image, g := t.Image, t.Grammar
	j := &grader{Reader: rank.Reader{Image: image, ASCII: true}}
	names, _ := image.Names()
	for _, name := range names {
		j.features = append(j.features, g.TagFeatures(name))
	}
	j.derived = make([]bool, image.NumLemmas())
	for _, s := range image.Stems {
		j.derived[s.Lemma] = j.derived[s.Lemma] || s.Origin() != 0
	}
	if t.Treebank != nil {
		j.cuts = newCuts(image, t.Treebank)
	}
	return j
}

// A claim is what a reading says of a token.
type claim struct {
	id  rank.ID
	pos lexicon.POS
	tag uint32
}

// grade returns the grade of each claim about a token, or nil if none has the right lemma.
func (j *grader) grade(gold accuracy.Token, claims []claim, c *Corpus) []uint8 {
	lemmas := make([]string, len(claims))
	for i, claim := range claims {
		lemmas[i] = accuracy.Fold(string(rank.AppendLemma(nil, j.Image, claim.id, []byte(gold.Form))))
	}
	var fits []bool
	if j.cuts != nil {
		fits = j.cuts.fits(gold, claims, lemmas, c)
	} else {
		for i, claim := range claims {
			fits = append(fits, j.hasLemma(gold, claim.id, lemmas[i]))
		}
	}
	agreements := make([]int, len(claims))
	for i, claim := range claims {
		switch {
		case !fits[i]:
			agreements[i] = -1
		case gold.Root || c.LemmasOnly:
		default:
			agreements[i] = j.agreement(gold, claim, c.TrustPOS)
		}
	}
	if j.cuts != nil {
		levelLemmas(agreements, lemmas)
	}
	return grades(agreements)
}

// levelLemmas makes the best claim of each lemma that fits as good as any, since the
// treebank's features describe its own cut.
func levelLemmas(agreements []int, lemmas []string) {
	best := map[string]int{}
	for i, a := range agreements {
		best[lemmas[i]] = max(best[lemmas[i]], a)
	}
	top := slices.Max(agreements)
	for i, a := range agreements {
		if a >= 0 {
			agreements[i] += top - best[lemmas[i]]
		}
	}
}

// hasLemma also accepts a derived headword, where the treebank gives only its root.
func (j *grader) hasLemma(gold accuracy.Token, id rank.ID, lemma string) bool {
	want := accuracy.Fold(gold.Lemma)
	_, last := utf8.DecodeLastRuneInString(want)
	derived := gold.Root && id&rank.Outside == 0 && j.derived[id]
	return lemma == want || derived && len(lemma) > len(want) && strings.HasPrefix(lemma, want[:len(want)-last])
}

// agreement grows with how well the part of speech and the features fit.
func (j *grader) agreement(gold accuracy.Token, claim claim, trustPOS bool) int {
	pos, tag := claim.pos, claim.tag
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
func (j *grader) readings(gold accuracy.Token, c *Corpus) []reading {
	var readings []reading
	var claims []claim
	matches := j.Matches([]byte(gold.Form))
	features := j.AppendFeatures(nil)
	for _, m := range matches {
		common := features[:rank.MatchFeatures]
		features = features[rank.MatchFeatures:]
		for _, tag := range j.Tags(&m) {
			readings = append(readings, reading{features: slices.Concat(common, features[:rank.TagFeatures]), penalty: max(m.Penalty, 0), unlisted: m.Flags != 0 || m.POS == lexicon.Propn})
			features = features[rank.TagFeatures:]
			claims = append(claims, claim{j.LemmaID(&m, tag), rank.FinalPOS(&m, &j.Image.Tags[tag]), tag})
		}
	}
	grades := j.grade(gold, claims, c)
	for i := range grades {
		readings[i].grade = grades[i]
	}
	return readings[:len(grades)]
}
