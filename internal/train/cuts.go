package train

import (
	"slices"
	"strings"

	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
	"github.com/govde-nlp/govde/internal/train/accuracy"
)

// cuts reads a treebank as partial labels for the headword convention. Each treebank
// cuts its lemmas in its own place, but it does say which word was meant. So a reading
// is right if its lemma and the treebank's are two cuts of the same word.
type cuts struct {
	headwords, roots rank.Reader
	tags             []string // the names of the headword image's
	rootTags         []string

	headwordsIn, rootsIn map[string][]string // by word
}

func newCuts(headword, treebank *automaton.Image) *cuts {
	c := &cuts{
		headwords: rank.Reader{Image: headword}, roots: rank.Reader{Image: treebank},
		headwordsIn: map[string][]string{}, rootsIn: map[string][]string{},
	}
	c.tags, _ = headword.Names()
	c.rootTags, _ = treebank.Names()
	return c
}

// fits reports which claims have a lemma that fits the treebank's.
func (c *cuts) fits(gold accuracy.Token, claims []claim, lemmas []string, corpus *Corpus) []bool {
	want, fits := accuracy.Fold(gold.Lemma), make([]bool, len(claims))
	exact, verbalNoun := false, false
	for i, lemma := range lemmas {
		// A treebank that keeps Orada whole does not say that it is a name.
		falseName := claims[i].id&rank.Outside != 0 && claims[i].pos == lexicon.Propn && gold.UPOS != "PROPN" && gold.UPOS != ""
		fits[i] = lemma == want && (!falseName || len(c.headwordsOf(gold.Form)) == 0)
		exact = exact || fits[i]
		verbalNoun = verbalNoun || fits[i] && isVerbalNoun(c.tags[claims[i].tag])
	}
	if corpus.LemmasOnly && exact || want == "" {
		return fits
	}
	// The same lemma settles it, except that treebanks often give a noun such as açıklama its verb.
	// If it is only among options that have been dropped, none is right.
	if exact && !verbalNoun || !exact && slices.Contains(c.headwordsOf(gold.Form), want) {
		return fits
	}
	for i, lemma := range lemmas {
		longer := len(lemma) > len(want) && slices.Contains(c.rootsOf(lemma), want)
		shorter := !exact && len(lemma) < len(want) && slices.Contains(c.headwordsOf(want), lemma)
		fits[i] = fits[i] || longer || shorter
	}
	return fits
}

func isVerbalNoun(tag string) bool {
	return strings.HasPrefix(tag, "Act>") || strings.HasPrefix(tag, "Manner>")
}

// headwordsOf returns the listed and formed lemmas that a word can have.
func (c *cuts) headwordsOf(word string) []string {
	lemmas, known := c.headwordsIn[word]
	if known {
		return lemmas
	}
	for _, m := range c.headwords.Matches([]byte(word)) {
		for _, tag := range c.headwords.Tags(&m) {
			if m.Flags == 0 {
				lemmas = append(lemmas, accuracy.Fold(string(rank.AppendLemma(nil, c.headwords.Image, c.headwords.LemmaID(&m, tag), []byte(word)))))
			}
		}
	}
	c.headwordsIn[word] = lemmas
	return lemmas
}

// rootsOf returns the roots that a headword can be derived from.
func (c *cuts) rootsOf(headword string) []string {
	roots, known := c.rootsIn[headword]
	if known {
		return roots
	}
	for _, m := range c.roots.Matches([]byte(headword)) {
		derived := slices.ContainsFunc(c.roots.Tags(&m), func(tag uint32) bool {
			first, _, _ := strings.Cut(c.rootTags[tag], ">")
			return c.roots.Image.Tags[tag].First != 0 && !strings.HasSuffix(first, "Part")
		})
		if m.Flags == 0 && derived {
			roots = append(roots, accuracy.Fold(c.roots.Image.Lemma(uint32(m.ID))))
		}
	}
	c.rootsIn[headword] = roots
	return roots
}
