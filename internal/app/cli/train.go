package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/govde-nlp/govde/internal/lang/grammar"
	"github.com/govde-nlp/govde/internal/sys/atomicfile"
	"github.com/govde-nlp/govde/internal/train/accuracy"
	"github.com/govde-nlp/govde/internal/train/adapt"
)

func newTrain() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "train --out FILE CONLLU...",
		Short: "Fit a model to the conventions of your own treebank",
		Long: `Fit a model to the lemmas and parts of speech of CoNLL-U treebanks, starting from the
built-in one. Use it with --model. A model chooses among a word's readings, so it cannot
learn a lemma that govde analyze does not list. No file, or -, means standard input.
Files may be gzipped.`,
		Example: `  govde train --out ours.model ours-train.conllu
  govde lemma --model ours.model ours-test.conllu`,
	}
	out := cmd.Flags().String("out", "", "write the model to this `file`")
	dict := addDictFlag(cmd)
	addProcessorFlags(cmd)
	files := addEncodingFlag(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *out == "" || *out == "-" {
			return usageError{errors.New("--out must name the file to write the model to")}
		}
		inputs, err := files.find(args)
		if err != nil {
			return err
		}
		if err := checkOutput(*out, inputs); err != nil {
			return err
		}
		var sentences [][]accuracy.Token
		for _, in := range inputs {
			treebank, err := readTreebank(in)
			if err != nil {
				return err
			}
			sentences = append(sentences, treebank...)
		}
		image, err := dict.image(grammar.Treebank)
		if err != nil {
			return err
		}
		model, c, err := adapt.Model(image, sentences)
		if err != nil {
			return err
		}
		if err := atomicfile.Write(*out, model); err != nil {
			return err
		}
		cmd.PrintErrf("%d of %d tokens (%.1f%%) had their lemma among the readings; wrote %s\n",
			c.Covered, c.Labelled, 100*float64(c.Covered)/float64(c.Labelled), *out)
		return nil
	}
	return cmd
}

// checkOutput finds the likely slips in an output's name before the work is done.
func checkOutput(path string, inputs []input) error {
	out, err := os.Stat(path)
	if err != nil {
		if _, err := os.Stat(filepath.Dir(path)); err != nil {
			return input{path: path}.explain(err)
		}
		return nil
	}
	if out.IsDir() {
		return fmt.Errorf("%s: is a directory; name a file in it", path)
	}
	for _, in := range inputs {
		if info, err := in.stat(); err == nil && info.Mode().IsRegular() && os.SameFile(info, out) {
			return usageError{fmt.Errorf("%s is an input too, and would be overwritten", path)}
		}
	}
	return nil
}

func readTreebank(in input) (sentences [][]accuracy.Token, err error) {
	err = in.hold(func(r io.Reader) error {
		sentences, err = accuracy.ReadCoNLLU(r)
		return err
	})
	if err == nil && !slices.ContainsFunc(sentences, func(s []accuracy.Token) bool { return slices.ContainsFunc(s, adapt.Labelled) }) {
		err = in.explain(errors.New("the treebank has no lemmas; training needs the LEMMA column filled in"))
	}
	return sentences, err
}
