// Package data reads the public data folder that docs/accuracy.md describes.
package data

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/govde-nlp/govde/internal/format/conllu"
	"github.com/govde-nlp/govde/internal/train/accuracy"
)

// Read returns a file's contents, from NAME or else NAME.gz.
func Read(dir, name string) ([]byte, error) {
	path := filepath.Join(dir, name)
	data, err := os.ReadFile(path)
	if !errors.Is(err, os.ErrNotExist) {
		return data, err
	}
	f, err := os.Open(path + ".gz")
	if err != nil {
		return nil, err
	}
	defer f.Close()
	z, err := gzip.NewReader(f)
	if err != nil {
		return nil, fmt.Errorf("%s.gz: %w", path, err)
	}
	return io.ReadAll(z)
}

// SpeedCorpus returns the text of each news article on a line.
func SpeedCorpus(dir string) ([]byte, error) {
	corpus, err := Read(dir, "retrieval/news/corpus.jsonl")
	if err != nil {
		return nil, err
	}
	var out []byte
	for line := range bytes.Lines(corpus) {
		var article struct{ Text string }
		if err := json.Unmarshal(line, &article); err != nil {
			return nil, err
		}
		out = append(append(out, strings.ReplaceAll(article.Text, "\n", " ")...), '\n')
	}
	return out, nil
}

// Treebank returns the sentences of lemmas/NAME, such as train/boun.
func Treebank(dir, name string) ([][]accuracy.Token, error) {
	if inTrMorNotation(name) {
		text, err := Read(dir, "lemmas/"+name+".txt")
		return parseTrMor(string(text)), err
	}
	text, err := Read(dir, "lemmas/"+name+".conllu")
	if err != nil {
		return nil, err
	}
	if name == "train/twt" {
		return parseWeb(text)
	}
	if name == "train/ulu" {
		return parseULU(text), nil
	}
	return accuracy.ReadCoNLLU(bytes.NewReader(text))
}

func inTrMorNotation(name string) bool {
	return name == "train/trmor2016" || name == "train/gungor" || name == "train/kenet-train"
}

// parseULU leaves out the few sentences of that treebank that are malformed.
func parseULU(text []byte) [][]accuracy.Token {
	var all [][]accuracy.Token
	for block := range bytes.SplitSeq(bytes.ReplaceAll(text, []byte("\r"), nil), []byte("\n\n")) {
		sentences, _ := accuracy.ReadCoNLLU(bytes.NewReader(block))
		for _, s := range sentences {
			for i := range s {
				s[i].Lemma = homographNumber.ReplaceAllString(s[i].Lemma, "")
			}
			all = append(all, s)
		}
	}
	return all
}

var (
	homographNumber = regexp.MustCompile(`\([Iı]+\)$`)

	// The derivations that TrMor takes off even where the result is a headword.
	derivation = regexp.MustCompile(`With|Ness|Agt|Become|Acquire|Caus|Recip|FitFor|Related|Inf3|Ly`)
)

// parseWeb joins the words that the Turkish Web Treebank splits at derivations.
func parseWeb(text []byte) ([][]accuracy.Token, error) {
	var sentences [][]accuracy.Token
	for s, err := range conllu.Read(bytes.NewReader(text)) {
		if err != nil {
			return nil, err
		}
		var tokens []accuracy.Token
		joins := false
		for _, t := range s.Tokens {
			w := t.Words[0]
			if joins {
				last := &tokens[len(tokens)-1]
				last.Form, last.Root = last.Form+w.Form, true
			} else {
				if strings.Contains(w.Feats, "Proper=True") {
					w.UPOS = "PROPN"
				} else if w.UPOS == "CONJ" {
					w.UPOS = "CCONJ"
				}
				tokens = append(tokens, accuracy.Token{Form: w.Form, Lemma: w.Lemma, UPOS: w.UPOS, Feats: webFeatures.Replace(w.Feats)})
			}
			joins = w.Relation == "ig"
		}
		sentences = append(sentences, tokens)
	}
	return sentences, nil
}

var webFeatures = strings.NewReplacer("Case=Bare", "Case=Nom", "TenseAspectMood=", "Mood=",
	"Possessive=P1sg", "Person[psor]=1", "Possessive=P1pl", "Person[psor]=1", "Possessive=P2sg", "Person[psor]=2",
	"Possessive=P2pl", "Person[psor]=2", "Possessive=P3sg", "Person[psor]=3", "Possessive=P3pl", "Person[psor]=3")

var (
	trmorPOS = map[string]string{
		"Noun": "NOUN", "Adj": "ADJ", "Adverb": "ADV", "Verb": "VERB", "Pron": "PRON", "Det": "DET", "Num": "NUM",
		"Postp": "ADP", "Conj": "CCONJ", "Interj": "INTJ", "Ques": "AUX", "Punc": "PUNCT",
	}
	trmorFeatures = map[string]string{
		"Acc": "Case=Acc", "Dat": "Case=Dat", "Loc": "Case=Loc", "Abl": "Case=Abl", "Gen": "Case=Gen", "Ins": "Case=Ins",
		"Equ": "Case=Equ", "P1sg": "Person[psor]=1", "P1pl": "Person[psor]=1", "P2sg": "Person[psor]=2",
		"P2pl": "Person[psor]=2", "P3sg": "Person[psor]=3", "P3pl": "Person[psor]=3", "Imp": "Mood=Imp", "Opt": "Mood=Opt",
		"PresPart": "VerbForm=Part", "PastPart": "VerbForm=Part", "FutPart": "VerbForm=Part",
		"Inf1": "VerbForm=Vnoun", "Inf2": "VerbForm=Vnoun", "Inf3": "VerbForm=Vnoun",
		"ByDoingSo": "VerbForm=Conv", "AfterDoingSo": "VerbForm=Conv", "When": "VerbForm=Conv", "While": "VerbForm=Conv",
	}
)

// trmorSpellings gives TrMor's tag for each of KeNet's, which are in capitals.
var trmorSpellings = func() map[string]string {
	spellings := map[string]string{"ADV": "Adverb", "INF": "Inf1", "PROP": "Prop"}
	for _, tag := range slices.Concat(slices.Collect(maps.Keys(trmorPOS)), slices.Collect(maps.Keys(trmorFeatures)), strings.Split(derivation.String(), "|")) {
		spellings[strings.ToUpper(tag)] = tag
	}
	return spellings
}()

// parseTrMor reads lines of a word and its analyses, of which the first is right.
func parseTrMor(text string) [][]accuracy.Token {
	var sentences [][]accuracy.Token
	var tokens []accuracy.Token
	for line := range strings.Lines(text) {
		f := strings.Fields(line)
		if len(f) < 2 || strings.HasPrefix(f[0], "<") {
			if tokens != nil {
				sentences, tokens = append(sentences, tokens), nil
			}
			continue
		}
		tags := strings.Split(strings.ReplaceAll(f[1], "^DB", ""), "+")
		for i, tag := range tags[1:] {
			tags[1+i] = cmp.Or(trmorSpellings[tag], tag)
		}
		t := accuracy.Token{Form: f[0], Lemma: tags[0], Root: derivation.MatchString(strings.Join(tags, "+"))}
		for i, tag := range tags[1:] {
			switch {
			case i == 0:
				t.UPOS = trmorPOS[tag]
			case tag == "Prop":
				t.UPOS = "PROPN"
			case trmorFeatures[tag] != "":
				t.Feats = trmorFeatures[tag] + "|" + t.Feats
			}
		}
		tokens = append(tokens, t)
	}
	return sentences
}
