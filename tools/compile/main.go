// Command compile builds the image of each convention from the language's text files.
// go generate runs it.
package main

import (
	"flag"
	"log"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"

	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/lang/grammar"
	"github.com/govde-nlp/govde/internal/lang/turkish/source"
)

func main() {
	dir := flag.String("dir", "../internal/lang/turkish", "the language folder")
	flag.Parse()
	log.SetFlags(0)
	var group errgroup.Group
	for _, c := range []grammar.Convention{grammar.Headword, grammar.Treebank} {
		group.Go(func() error { return compile(*dir, c) })
	}
	if err := group.Wait(); err != nil {
		log.Fatal("compile: ", err)
	}
}

func compile(dir string, c grammar.Convention) error {
	g, entries, err := source.Load(dir, c)
	if err != nil {
		return err
	}
	image, err := automaton.Compile(g, entries)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, c.String()+".image"), image, 0o644)
}
