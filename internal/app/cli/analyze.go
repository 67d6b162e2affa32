package cli

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/govde-nlp/govde"
)

type readingWriter func(w io.Writer, word string, readings []govde.Reading) error

func newAnalyze() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "analyze WORD...",
		Short: "Show every reading of a word, with its morphemes",
		Long: `Show every reading of each word, best first.

Formats:
  tsv     a row for each reading: word, lemma, part of speech, morphemes, their names,
          Universal Dependencies features (or _), flags (unknown, guess, ascii; or -)
  jsonl   an object for each word, with its readings and each morpheme's byte offsets`,
		Example: `  govde analyze kitabımda
  govde analyze --format jsonl "Ankara'ya" evinde`,
		Args: cobra.MinimumNArgs(1),
	}
	format := addChoice(cmd, "format", "output format", []option[readingWriter]{{"tsv", writeReadingRows}, {"jsonl", writeReadingObject}})
	lang := addLanguageFlags(cmd)
	addProcessorFlags(cmd)

	cmd.RunE = func(cmd *cobra.Command, words []string) error {
		for _, word := range words {
			if word == "" || strings.ContainsAny(word, "\t\r\n") {
				return usageError{fmt.Errorf("%q is not a word; give each word as an argument of its own", word)}
			}
		}
		lemmatizer, err := lang.open()
		if err != nil {
			return err
		}
		defer lemmatizer.Close()
		out := bufio.NewWriter(cmd.OutOrStdout())
		for _, word := range words {
			if err := format.value(out, word, lemmatizer.Analyze(word)); err != nil {
				return err
			}
		}
		return out.Flush()
	}
	return cmd
}

func writeReadingRows(w io.Writer, word string, readings []govde.Reading) error {
	for _, r := range readings {
		var texts, names, flags []string
		for _, m := range r.Morphemes {
			texts, names = append(texts, m.Text), append(names, m.Name)
		}
		for _, flag := range []option[bool]{{"unknown", r.Unknown}, {"guess", r.Guess}, {"ascii", r.ASCII}} {
			if flag.value {
				flags = append(flags, flag.name)
			}
		}
		row := []string{
			word, r.Lemma, r.POS, strings.Join(texts, "-"), strings.Join(names, "-"),
			cmp.Or(r.Features, "_"), cmp.Or(strings.Join(flags, ","), "-"),
		}
		if _, err := fmt.Fprintln(w, strings.Join(row, "\t")); err != nil {
			return err
		}
	}
	return nil
}

func writeReadingObject(w io.Writer, word string, readings []govde.Reading) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(struct {
		Word     string          `json:"word"`
		Readings []govde.Reading `json:"readings"`
	}{word, readings})
}
