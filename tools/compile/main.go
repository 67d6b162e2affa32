// Command compile builds turkish.image from the language's text files.
// go generate runs it.
package main

import (
	"flag"
	"log"
	"os"
	"path/filepath"

	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/lang/turkish/source"
)

func main() {
	dir := flag.String("dir", "../internal/lang/turkish", "the language folder")
	flag.Parse()
	log.SetFlags(0)
	if err := run(*dir); err != nil {
		log.Fatal("compile: ", err)
	}
}

func run(dir string) error {
	g, entries, err := source.Load(dir)
	if err != nil {
		return err
	}
	image, err := automaton.Compile(g, entries)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "turkish.image"), image, 0o644)
}
