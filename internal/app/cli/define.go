package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/govde-nlp/govde"
)

type definitionWriter func(w io.Writer, word string, definitions []govde.Definition) error

func newDefine() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "define --senses FILE WORD...",
		Short: "Show the senses of a word's lemmas",
		Long: `Show the senses of every lemma that each word may have. Quote a phrase.

No dictionary of senses is built in. The file is RECORD XML, KeNet's XML, a file from
govde dict build, or a line for each sense: a headword, a tab and its meaning.
A word without senses gets a warning. The status is 1 if no word has any.

Formats:
  text    each headword with its number, then its senses
  tsv     a row for each sense: word, lemma, headword, its number, sense number,
          part of speech, meaning
  jsonl   an object for each word, with its definitions`,
		Example: `  govde define --senses turkish_wordnet.xml oydu "fark ettiler"
  govde define --senses turkish_wordnet.xml --in "Yastığın yüzünü değiştirdi." yüzünü`,
		Args: cobra.MinimumNArgs(1),
	}
	path := cmd.Flags().String("senses", "", "the `file` of senses (required)")
	sentence := cmd.Flags().String("in", "", "put first the sense that fits this `sentence`")
	format := addChoice(cmd, "format", "output format",
		[]option[definitionWriter]{{"text", writeDefinitionText}, {"tsv", writeDefinitionRows}, {"jsonl", writeDefinitionObject}})
	lang := addLanguageFlags(cmd)
	addProcessorFlags(cmd)

	cmd.RunE = func(cmd *cobra.Command, words []string) error {
		if *path == "" || *path == "-" {
			return usageError{errors.New("no senses are built in; name a file with --senses")}
		}
		for _, word := range words {
			if strings.TrimSpace(word) == "" {
				return usageError{fmt.Errorf("%q is not a word", word)}
			}
		}
		lemmatizer, err := lang.open()
		if err != nil {
			return err
		}
		defer lemmatizer.Close()
		senses, err := openSenses(cmd, *path)
		if err != nil {
			return err
		}
		out := bufio.NewWriter(cmd.OutOrStdout())
		var missing []string
		for _, word := range words {
			definitions := lemmatizer.Define(senses, word, *sentence)
			if len(definitions) == 0 {
				missing = append(missing, strconv.Quote(word))
			}
			if err := format.value(out, word, definitions); err != nil {
				return err
			}
		}
		if err := out.Flush(); err != nil || len(missing) == 0 {
			return err
		}
		err = fmt.Errorf("%s has no senses for %s", *path, strings.Join(missing, ", "))
		if len(missing) == len(words) {
			return err
		}
		warn(cmd, "%v", err)
		return nil
	}
	return cmd
}

func writeDefinitionText(w io.Writer, word string, definitions []govde.Definition) error {
	if len(definitions) == 0 {
		return nil
	}
	lines := []string{word}
	for i, d := range definitions {
		if i == 0 || d.HeadwordNumber != definitions[i-1].HeadwordNumber || d.Headword != definitions[i-1].Headword {
			lines = append(lines, fmt.Sprintf("  %s (headword %d)", d.Headword, d.HeadwordNumber))
		}
		line := fmt.Sprintf("    %d.", d.SenseNumber)
		if d.POS != "" {
			line += " [" + strings.ToLower(d.POS) + "]"
		}
		lines = append(lines, strings.TrimRight(line+" "+d.Meaning, " "))
		if len(d.Synonyms) > 0 {
			lines = append(lines, "       = "+strings.Join(d.Synonyms, ", "))
		}
		for _, example := range d.Examples {
			lines = append(lines, "       > "+example)
		}
	}
	for _, line := range lines {
		if _, err := fmt.Fprintln(w, withoutControls(line)); err != nil {
			return err
		}
	}
	return nil
}

func writeDefinitionRows(w io.Writer, word string, definitions []govde.Definition) error {
	for _, d := range definitions {
		row := []string{word, d.Lemma, d.Headword, strconv.Itoa(d.HeadwordNumber), strconv.Itoa(d.SenseNumber), d.POS, d.Meaning}
		for i := range row {
			row[i] = withoutControls(row[i])
		}
		if _, err := fmt.Fprintln(w, strings.Join(row, "\t")); err != nil {
			return err
		}
	}
	return nil
}

func writeDefinitionObject(w io.Writer, word string, definitions []govde.Definition) error {
	return writeJSONLine(w, struct {
		Word        string             `json:"word"`
		Definitions []govde.Definition `json:"definitions"`
	}{word, append([]govde.Definition{}, definitions...)})
}

func openSenses(cmd *cobra.Command, path string) (*govde.Senses, error) {
	senses, err := govde.OpenSenses(path)
	if err != nil {
		return nil, err
	}
	for _, w := range senses.Warnings() {
		warn(cmd, "%s", w)
	}
	return senses, nil
}
