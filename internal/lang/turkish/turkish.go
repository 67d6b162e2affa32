// Package turkish holds the language: the text files that a linguist edits,
// and the images and the models that are built from them.
package turkish

import (
	"cmp"
	_ "embed"

	"github.com/govde-nlp/govde/internal/lang/grammar"
)

//go:generate go run -C ../../../tools ./compile -dir ../internal/lang/turkish

// The sound rules, the suffix grammar, the stop words, the ways to mistype, the
// flags of new words and the forms of the infinitive, as text.
var (
	//go:embed sounds.txt
	Sounds string
	//go:embed suffixes.txt
	Suffixes string
	//go:embed stopwords.txt
	StopWords string
	//go:embed spelling.txt
	Spelling string
	//go:embed inference.txt
	Inference string
	//go:embed infinitives.txt
	Infinitives string
)

var (
	//go:embed headword.image
	headwordImage []byte
	//go:embed headword.model
	headwordModel []byte
	//go:embed treebank.image
	treebankImage []byte
	//go:embed treebank.model
	treebankModel []byte
)

// Negatives lists the stop words that negate.
//
//go:embed negatives.txt
var Negatives string

// Tagger is the model of package tagger, in the format of package rank. Never write to it.
//
//go:embed tagger.model
var Tagger []byte

// Image returns the compiled language, in the format of package automaton. Never
// write to it. As with Model and Grammar, the default is the headword convention.
func Image(c grammar.Convention) []byte {
	if c == grammar.Treebank {
		return treebankImage
	}
	return headwordImage
}

// Model returns the ranking model, in the format of package rank. Never write to it.
func Model(c grammar.Convention) []byte {
	if c == grammar.Treebank {
		return treebankModel
	}
	return headwordModel
}

// Grammar parses the sound rules and the suffixes.
func Grammar(c grammar.Convention) (*grammar.Grammar, error) {
	return grammar.Parse(Sounds, Suffixes, cmp.Or(c, grammar.Headword))
}
