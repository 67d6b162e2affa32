package turkish

import _ "embed"

// What the speller knows of the standard spelling, beyond the lexicon.
var (
	//go:embed standard/words.txt
	StandardWords string
	//go:embed standard/names.txt
	StandardNames string
)
