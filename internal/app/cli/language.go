package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/govde-nlp/govde"
	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/engine"
)

// maxModel is far beyond any model, and keeps a wrong file from filling the memory.
const maxModel = 256 << 20

// language holds the flags that say how words are read.
type language struct {
	*dictFlag
	model string
	ascii *choice[bool] // nil if the command reads no words
}

func addModelFlag(cmd *cobra.Command) *language {
	l := &language{dictFlag: addDictFlag(cmd)}
	cmd.Flags().StringVar(&l.model, "model", "", "use a `file` from govde train (default: the built-in model)")
	return l
}

func addLanguageFlags(cmd *cobra.Command) *language {
	l := addModelFlag(cmd)
	l.ascii = addChoice(cmd, "ascii", "whether cocuklar may be read as çocuklar; a word that is valid as typed never is",
		[]option[bool]{{"auto", true}, {"off", false}})
	return l
}

func (l *language) options() ([]govde.Option, error) {
	options, err := l.dictFlag.options()
	if err != nil {
		return nil, err
	}
	if l.ascii != nil && !l.ascii.value {
		options = append(options, govde.WithoutASCII())
	}
	if l.model == "" {
		return options, nil
	}
	model, err := readModel(l.model)
	if err != nil {
		return nil, err
	}
	return append(options, govde.WithModel(model.File.Bytes)), nil
}

// config is options, for commands that use the engine itself.
func (l *language) config() (c engine.Config, err error) {
	c.NoASCII, c.Warn = l.ascii != nil && !l.ascii.value, func(warning string) { warn(l.cmd, "%s", warning) }
	if c.Image, err = l.image(); err == nil && l.model != "" {
		c.Model, err = readModel(l.model)
	}
	return c, err
}

// open returns a lemmatizer on the processor.
func (l *language) open() (*govde.Lemmatizer, error) {
	options, err := l.options()
	if err != nil {
		return nil, err
	}
	return govde.New(options...)
}

func readModel(path string) (model *rank.Model, err error) {
	if path == "-" {
		return nil, usageError{errors.New("--model needs a file, not standard input")}
	}
	in := input{path: path}
	file, err := in.bytes(maxModel, func([]byte) bool { return true })
	if err != nil {
		return nil, err
	}
	if model, err = rank.OpenModel(file); err == nil {
		err = model.File.Verify()
	}
	if err != nil {
		return nil, in.explain(err)
	}
	return model, nil
}
