package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/govde-nlp/govde"
)

// An inflecter writes the answer for a lemma and its morphemes.
type inflecter func(w io.Writer, l *govde.Lemmatizer, lemma string, morphemes []string) error

func newInflect() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "inflect [LEMMA [MORPHEME...]]",
		Short: "Spell a word, a name or a number with suffixes",
		Long: `Print the standard spelling of a lemma with the suffixes that govde analyze names.

Root and the suffixes without letters may be left out, and a verb may have its -mak or
-mek. A number, or a name with its capital, takes the apostrophe. To choose among
homographs, give a part of speech such as NOUN or VERB before the morphemes.

With no arguments, each line of standard input is LEMMA MORPHEME..., and gets a line of
output. A tab ends a lemma of several words. A faulty line is reported and gets an empty one.`,
		Example: `  govde inflect ağız P1sg Dat
  govde inflect Ankara Dat
  govde inflect --table gelmek
  printf '2023 Loc\nkitap Pl Abl\n' | govde inflect`,
	}
	table := cmd.Flags().Bool("table", false, "print the word's table of forms, a row for each: lemma, part of speech, morphemes, form")
	lang := &language{cmd: cmd, dict: addDictFlag(cmd)}
	addConventionFlag(cmd, &lang.options.Convention, "the convention that the lemmas follow (default: headword)")
	files := addEncodingFlag(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		lemmatizer, err := lang.open()
		if err != nil {
			return err
		}
		defer lemmatizer.Close()
		write := writeForm
		if *table {
			write = writeFormTable
		}
		if len(args) > 0 {
			return write(cmd.OutOrStdout(), lemmatizer, args[0], args[1:])
		}
		return files.at("-").read(nil, func(r io.Reader) error { return inflectLines(cmd, r, lemmatizer, write) })
	}
	return cmd
}

// inflectLines goes on after a faulty line, so that the output stays in step with the input.
// Each answer is written at once, for a program that waits for it.
func inflectLines(cmd *cobra.Command, r io.Reader, l *govde.Lemmatizer, write inflecter) error {
	lines := bufio.NewScanner(r)
	number, faulty := 0, 0
	for lines.Scan() {
		number++
		var answer strings.Builder
		if fields := inflectionFields(lines.Text()); len(fields) > 0 {
			if err := write(&answer, l, fields[0], fields[1:]); err != nil {
				cmd.PrintErrf("govde: line %d: %v\n", number, err)
				faulty++
			}
		}
		if _, err := fmt.Fprintln(cmd.OutOrStdout(), strings.TrimSuffix(answer.String(), "\n")); err != nil {
			return err
		}
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return fmt.Errorf("line %d is too long; give each lemma a line of its own", number+1)
	case err == nil && faulty > 0:
		return fmt.Errorf("%d of %d lines could not be inflected", faulty, number)
	default:
		return err
	}
}

// inflectionFields returns a line's lemma and morphemes.
func inflectionFields(line string) []string {
	lemma, rest, hasTab := strings.Cut(line, "\t")
	if !hasTab || strings.TrimSpace(line) == "" {
		return strings.Fields(line)
	}
	return slices.Insert(strings.Fields(rest), 0, lemma)
}

func writeForm(w io.Writer, l *govde.Lemmatizer, lemma string, morphemes []string) error {
	form, err := l.Inflect(lemma, morphemes...)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(w, form)
	return err
}

func writeFormTable(w io.Writer, l *govde.Lemmatizer, lemma string, morphemes []string) error {
	table, err := l.Inflections(lemma, morphemes...)
	if err != nil {
		return err
	}
	for _, row := range table {
		if _, err := fmt.Fprintf(w, "%s\t%s\t%s\t%s\n", lemma, row.POS, strings.Join(row.Morphemes, "-"), row.Form); err != nil {
			return err
		}
	}
	return nil
}
