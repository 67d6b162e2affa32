package grammar

// Convention says what a lemma is. Each has an image and a model of its own.
type Convention uint8

// The conventions. The zero value leaves the choice to whoever takes it.
const (
	// Headword takes off inflection and nothing else, by the rules of the language files.
	Headword Convention = 1 + iota

	// Treebank lets the model cut a word to any root, as treebanks do.
	Treebank
)

// ConventionNames is indexed by Convention. Every front end spells them so.
var ConventionNames = []string{"", "headword", "treebank"}

func (c Convention) String() string { return ConventionNames[c] }
