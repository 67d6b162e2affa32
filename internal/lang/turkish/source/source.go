// Package source reads the language's text files from a checkout, for
// generators and tests. The product embeds only what it needs of them.
package source

import (
	"cmp"
	"os"
	"path/filepath"

	"github.com/govde-nlp/govde/internal/lang/grammar"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
)

// headwordFiles correct the roots further for the headword convention, in this order.
var headwordFiles = []string{"words.txt", "inflected.txt", "voices.txt", "verbalnouns.txt", "misspellings.txt"}

// Load returns a convention's grammar and its corrected roots, from a language folder.
func Load(dir string, c grammar.Convention) (*grammar.Grammar, []lexicon.Entry, error) {
	var readErr error
	read := func(name string) string {
		data, err := os.ReadFile(filepath.Join(dir, name))
		readErr = cmp.Or(readErr, err)
		return string(data)
	}
	g, grammarErr := grammar.Parse(read("sounds.txt"), read("suffixes.txt"), c)
	entries, err := lexicon.Parse("roots.txt", read("roots.txt"))
	corrections := []string{"corrections.txt"}
	if c == grammar.Headword {
		for _, name := range headwordFiles {
			corrections = append(corrections, "headword/"+name)
		}
	}
	for _, name := range corrections {
		if err == nil {
			entries, err = lexicon.Correct(entries, name, read(name))
		}
	}
	if err := cmp.Or(readErr, grammarErr, err); err != nil {
		return nil, nil, err
	}
	if c == grammar.Headword {
		err = markRivalled(g, entries, read("frequencies.txt"))
	}
	return g, entries, cmp.Or(readErr, err)
}
