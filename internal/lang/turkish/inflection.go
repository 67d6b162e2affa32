package turkish

import _ "embed"

// Inflection says how numbers and letters are read aloud, which of several spellings
// is the standard one, and what a table of forms holds.
//
//go:embed inflection.txt
var Inflection string
