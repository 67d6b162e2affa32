package engine

import (
	"cmp"

	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/analysis/userdict"
	"github.com/govde-nlp/govde/internal/device"
	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/lang/grammar"
	"github.com/govde-nlp/govde/internal/lang/turkish"
)

// Mode is how a lemma is chosen.
type Mode uint8

// The modes.
const (
	Context Mode = iota
	Word
	Greedy
)

// ModeNames is indexed by Mode. Every front end spells the modes so.
var ModeNames = []string{"context", "word", "greedy"}

func (m Mode) String() string { return ModeNames[m] }

// Config sets up an engine. Its zero value is the built-in language on every core.
//
// Every option is a field here, and the engine alone gives it meaning. A front end
// only spells it: a flag, a request's field, a C option or a govde.Option sets the field.
type Config struct {
	Image *automaton.Image
	Model *rank.Model
	Mode  Mode

	// Dictionary, if set, stands for Image. It keeps its conversions for other engines.
	Dictionary *userdict.Dictionary

	// Convention may be left zero; see LemmaConvention.
	Convention grammar.Convention

	Threads   int
	Device    device.Device
	StopWords bool // drop them
	NoASCII   bool // never read c as ç

	// LemmasOnly promises that nothing but lemmas will be written, which saves some ranking.
	LemmasOnly bool

	Features     bool // choose each word's whole reading in its sentence; see Worker.Reading
	KeepNegation bool // a negated verb's lemma ends in _NEG, and negative words are no stop words

	FixTypos   bool
	Candidates bool // JSONL lists the other lemmas too

	Fallback func(error)  // if set, it is told when the device fails, and the processor goes on
	Timed    bool         // keep KernelTime
	Warn     func(string) // if set, it is told once of each kind of damage in the text

	JoinPhrases bool // the image's, and Phrases
	Phrases     []string
}

// LemmaConvention returns the convention in force. A user's model was trained on a
// treebank, and the greedy walk is a fixed baseline with the treebank convention's roots.
func (c Config) LemmaConvention() grammar.Convention {
	if c.Mode == Greedy || c.Convention == 0 && c.Model != nil {
		return grammar.Treebank
	}
	return cmp.Or(c.Convention, grammar.Headword)
}

// DictionaryConvention returns the convention to open a user's dictionary for. It is
// zero for the greedy walk, which compiles any dictionary again.
func (c Config) DictionaryConvention() grammar.Convention {
	if c.Mode == Greedy {
		return 0
	}
	return c.LemmaConvention()
}

// Language returns a configuration with only c's dictionary, model and convention.
func (c Config) Language() Config {
	return Config{Image: c.Image, Dictionary: c.Dictionary, Model: c.Model, Convention: c.Convention}
}

// tables returns the image and the model that the configuration stands for.
func (c Config) tables() (image *automaton.Image, model *rank.Model, err error) {
	image, model = c.Image, c.Model
	convention := c.LemmaConvention()
	switch {
	case c.Dictionary != nil:
		image, err = c.Dictionary.For(convention, c.Mode == Greedy)
	case image == nil || image.Base == 0 && image.Convention() != convention:
		image, err = automaton.Open(turkish.Image(convention))
	case image.Base != 0:
		image, err = (&userdict.Dictionary{Image: image}).For(convention, c.Mode == Greedy)
	}
	if err == nil && model == nil {
		model, err = rank.OpenModel(turkish.Model(convention))
	}
	return image, model, err
}

// SetModel checks the contents of a model file, and uses them in place.
func (c *Config) SetModel(file []byte) error {
	model, err := rank.OpenModel(file)
	if err != nil {
		return err
	}
	c.Model = model
	return model.File.Verify()
}

// AsOption is a govde.Option that sets every field, so that our own front ends
// need no public option for each: govde.New(config.AsOption).
func (c Config) AsOption(settings *Config) error {
	*settings = c
	return nil
}
