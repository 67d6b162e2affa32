// Package turkish holds the language: the text files that a linguist edits,
// and the image and model that are built from them.
package turkish

import _ "embed"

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

// Image is the compiled language, in the format of package automaton. Never write to it.
//
//go:embed treebank.image
var Image []byte

// Model is the ranking model, in the format of package rank. Never write to it.
//
//go:embed treebank.model
var Model []byte
