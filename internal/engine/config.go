package engine

import (
	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/device"
	"github.com/govde-nlp/govde/internal/lang/automaton"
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
	Image     *automaton.Image
	Model     *rank.Model
	Mode      Mode
	Threads   int
	Device    device.Device
	StopWords bool // drop them
	NoASCII   bool // never read c as ç

	FixTypos   bool
	Candidates bool // JSONL lists the other lemmas too

	Fallback func(error)  // if set, it is told when the device fails, and the processor goes on
	Timed    bool         // keep KernelTime
	Warn     func(string) // if set, it is told once of each kind of damage in the text

	JoinPhrases bool // the image's, and Phrases
	Phrases     []string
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
