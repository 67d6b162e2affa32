// Package source reads the language's text files from a checkout, for
// generators and tests. The product embeds only what it needs of them.
package source

import (
	"os"
	"path/filepath"

	"github.com/govde-nlp/govde/internal/lang/grammar"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
)

// Load returns the grammar and the corrected roots in a language folder.
func Load(dir string) (*grammar.Grammar, []lexicon.Entry, error) {
	files := map[string]string{}
	for _, name := range []string{"sounds.txt", "suffixes.txt", "roots.txt", "corrections.txt"} {
		data, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			return nil, nil, err
		}
		files[name] = string(data)
	}
	g, err := grammar.Parse(files["sounds.txt"], files["suffixes.txt"])
	if err != nil {
		return nil, nil, err
	}
	roots, err := lexicon.Parse("roots.txt", files["roots.txt"])
	if err != nil {
		return nil, nil, err
	}
	entries, err := lexicon.Correct(roots, "corrections.txt", files["corrections.txt"])
	return g, entries, err
}
