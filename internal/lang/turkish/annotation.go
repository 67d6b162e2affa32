package turkish

import _ "embed"

// Annotation holds the features of pronouns, those that words have by default,
// and the lemmas of suffixes that treebanks count as words.
//
//go:embed annotation.txt
var Annotation string
