package data

import (
	"cmp"
	"strings"

	"github.com/govde-nlp/govde/internal/train/accuracy"
)

// Analyses is Treebank, but a word of the corpora in TrMor's notation has the part of
// speech and the features of the whole word, as in Universal Dependencies.
func Analyses(dir, name string) ([][]accuracy.Token, error) {
	if !inTrMorNotation(name) {
		return Treebank(dir, name)
	}
	text, err := Read(dir, "lemmas/"+name+".txt")
	var sentences [][]accuracy.Token
	var tokens []accuracy.Token
	for line := range strings.Lines(string(text)) {
		f := strings.Fields(line)
		if len(f) > 1 && !strings.HasPrefix(f[0], "<") {
			tokens = append(tokens, wholeWord(f[0], strings.ToUpper(f[1])))
		} else if tokens != nil {
			sentences, tokens = append(sentences, tokens), nil
		}
	}
	return sentences, err
}

var wholeFeatures = map[string]string{
	"A1SG": "Person=1", "A2SG": "Person=2", "A1PL": "Person=1|Number=Plur", "A2PL": "Person=2|Number=Plur", "A3PL": "Number=Plur",
	"P1PL": "Person[psor]=1|Number[psor]=Plur", "P2PL": "Person[psor]=2|Number[psor]=Plur", "P3PL": "Person[psor]=3|Number[psor]=Plur",
	"NEG": "Polarity=Neg", "WITHOUTHAVINGDONESO": "Polarity=Neg|VerbForm=Conv",
}

// wholeWord reads an analysis in capitals, whose groups of tags are parted by ^DB.
func wholeWord(form, analysis string) accuracy.Token {
	t := accuracy.Token{Form: form, Feats: "_"}
	for _, group := range strings.Split(analysis, "^DB") {
		tags := strings.Split(group, "+")
		if len(tags) < 2 {
			continue
		}
		pos := trmorPOS[trmorSpellings[tags[1]]]
		plain := len(tags) > 2 && (tags[2] == "ZERO" || strings.HasSuffix(tags[2], "PART") || strings.HasPrefix(tags[2], "INF") || tags[2] == "REL") || len(tags) == 2
		switch {
		case t.UPOS == "VERB" && (plain || pos == "ADV" || pos == "VERB"):
			switch pos {
			case "ADV":
				t.Feats += "|VerbForm=Conv"
			case "ADJ":
				t.Feats += "|VerbForm=Part"
			}
		case t.UPOS == "" || !plain: // a copula or -ki leaves the part of speech as it was
			t.UPOS, t.Feats = pos, "_"
		}
		for _, tag := range tags[2:] {
			if tag == "PROP" {
				t.UPOS = "PROPN"
			}
			t.Feats += "|" + cmp.Or(wholeFeatures[tag], trmorFeatures[trmorSpellings[tag]])
		}
	}
	return t
}
