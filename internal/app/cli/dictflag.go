package cli

import (
	"errors"
	"io/fs"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/govde-nlp/govde/internal/analysis/userdict"
	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/lang/grammar"
	"github.com/govde-nlp/govde/internal/lang/turkish"
)

// dictFlag is --dict.
type dictFlag struct {
	cmd  *cobra.Command
	path string
}

func addDictFlag(cmd *cobra.Command) *dictFlag {
	d := &dictFlag{cmd: cmd}
	cmd.Flags().StringVar(&d.path, "dict", "", "your own words, on top of the built-in ones: a word `file`, or an image from govde dict build")
	return d
}

func (d *dictFlag) report(warnings []string, err error) error {
	for _, w := range warnings {
		warn(d.cmd, "%s", w)
	}
	if _, ok := errors.AsType[*fs.PathError](err); ok {
		return input{path: d.path}.explain(err)
	}
	return err
}

// image returns the user's image, or else the built-in one. If c is zero, a stored
// image keeps its convention.
func (d *dictFlag) image(c grammar.Convention) (*automaton.Image, error) {
	if d.path == "" {
		return automaton.Open(turkish.Image(c))
	}
	defer debug.SetGCPercent(debug.SetGCPercent(400)) // nearly all that compiling allocates stays in use
	dictionary, err := userdict.Open(d.path, c)
	if err != nil {
		return nil, d.report(nil, err)
	}
	return dictionary.Image, d.report(dictionary.Warnings, nil)
}
