// Command train builds a shipped model from the train rows of the data
// folder. It uses no random numbers, so the same data gives the same model.
//
//	go run -C tools ./train -data DATA                                # writes headword.model
//	go run -C tools ./train -data DATA -convention treebank           # writes treebank.model
//	go run -C tools ./train -data DATA -convention treebank -folds 5  # cross-validates that
//	go run -C tools ./train -data DATA -tagger                        # writes tagger.model
package main

import (
	"errors"
	"flag"
	"log"
	"os"
	"path/filepath"
)

func main() {
	dataDir := flag.String("data", "", "the data folder")
	dir := flag.String("dir", "../internal/lang/turkish", "the language folder")
	convention := flag.String("convention", "headword", "whose model to train: headword or treebank")
	tagger := flag.Bool("tagger", false, "train tagger.model instead, on the lemmas that the other two choose")
	folds := flag.Int("folds", 0, "cross-validate with this many folds, and write no model")
	mistakes := flag.Int("errors", 0, "with -folds, print this many of each treebank's commonest errors")
	flag.Parse()
	log.SetFlags(0)
	if *dataDir == "" {
		log.Fatal("train: -data is needed")
	}
	var model []byte
	var err error
	name := *convention
	switch {
	case *tagger:
		name = "tagger"
		model, err = trainTagger(*dataDir, *dir)
	case *convention == "treebank":
		model, err = trainTreebank(*dataDir, *folds, *mistakes)
	case *convention == "headword" && *folds == 0:
		model, err = trainHeadwords(*dataDir, *dir)
	default:
		err = errors.New("-convention is headword or treebank, and -folds is for treebank")
	}
	if err == nil && model != nil {
		err = os.WriteFile(filepath.Join(*dir, name+".model"), model, 0o644)
	}
	if err != nil {
		log.Fatal("train: ", err)
	}
}
