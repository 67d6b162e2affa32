// Command score measures lemmas against a headword sample or a treebank, each in its
// own convention, and prints the commonest errors.
//
//	go run -C tools ./score -data DATA measure/headwords-news measure/headwords-mixed
//	go run -C tools ./score -data DATA measure/imst-dev
//	go run -C tools ./score -data DATA measure/unimorph
//	go run -C tools ./score -model /path/to/ours.model /path/to/ours.conllu
package main

import (
	"bytes"
	"flag"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/engine"
	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/lang/grammar"
	"github.com/govde-nlp/govde/internal/train/accuracy"
	"github.com/govde-nlp/govde/tools/internal/data"
)

func main() {
	dir := flag.String("data", "", "the data folder")
	modelPath := flag.String("model", "", "a model from govde train (default: the built-in one)")
	mistakes := flag.Int("errors", 20, "how many errors to print")
	flag.Parse()
	log.SetFlags(0)
	if flag.NArg() == 0 {
		log.Fatal("usage: score [-data DATA] [-model FILE] [-errors N] TREEBANK...\nA treebank is a name in DATA/lemmas, or the path of a CoNLL-U file.")
	}
	model, err := readModel(*modelPath)
	if err != nil {
		log.Fatalf("score: %s: %v", *modelPath, err)
	}
	for _, name := range flag.Args() {
		if err := report(*dir, name, model, *mistakes); err != nil {
			log.Fatalf("score: %s: %v", name, err)
		}
	}
}

// readModel returns nil, which stands for the built-in model, if there is no path.
func readModel(path string) (*rank.Model, error) {
	if path == "" {
		return nil, nil
	}
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	model, err := rank.OpenModel(file)
	if err != nil {
		return nil, err
	}
	return model, model.File.Verify()
}

// readTreebank takes name for a path if a file has it, or if there is no data folder.
func readTreebank(dir, name string, image *automaton.Image) ([][]accuracy.Token, error) {
	if info, err := os.Stat(name); dir == "" || err == nil && !info.IsDir() {
		text, err := data.Read("", strings.TrimSuffix(name, ".gz"))
		if err != nil {
			return nil, err
		}
		return accuracy.ReadCoNLLU(bytes.NewReader(text))
	}
	if name == "measure/unimorph" {
		return readUniMorph(dir, image)
	}
	return data.Treebank(dir, name)
}

func report(dir, name string, model *rank.Model, mistakes int) error {
	if strings.HasPrefix(name, "measure/headwords-") && model == nil {
		return reportHeadwords(dir, name, mistakes)
	}
	e, err := engine.New(engine.Config{Model: model, Convention: grammar.Treebank})
	if err != nil {
		return err
	}
	sentences, err := readTreebank(dir, name, e.Image)
	if err != nil {
		return err
	}
	tagging, err := engine.New(engine.Config{Model: model, Convention: grammar.Treebank, Features: true})
	if err != nil {
		return err
	}
	var features accuracy.FeatureTally
	var tagged accuracy.Tally
	features.Score(tagging, sentences)
	tagged.Score(tagging, sentences)
	c := cover(e, sentences)
	fmt.Printf("%s: %d tokens\n  right lemma among the readings %.2f%%; %.2f readings and %.2f lemmas a token\n",
		name, c.Tokens, c.Percent(c.Lemmas), float64(c.readings)/float64(c.Tokens), float64(c.lemmas)/float64(c.Tokens))
	fmt.Print(c.Report(mistakes))
	for _, mode := range []engine.Mode{engine.Greedy, engine.Word, engine.Context} {
		if e, err = engine.New(engine.Config{Model: model, Mode: mode, Convention: grammar.Treebank}); err != nil {
			return err
		}
		var t, typed accuracy.Tally
		t.Score(e, sentences)
		typed.Score(e, accuracy.InASCII(sentences))
		fmt.Printf("  %-7s lemma %.2f%%  typed in ASCII %.2f%%  part of speech %.2f%%\n", mode, t.Percent(t.Lemmas), typed.Percent(typed.Lemmas), t.Percent(t.POS))
		if mode == engine.Context {
			fmt.Printf("  with features: their F1 %.2f%%  part of speech %.2f%%\n", features.F1(), tagged.Percent(tagged.POS))
			fmt.Print(t.Report(mistakes))
		}
	}
	return nil
}
