package engine

import "github.com/govde-nlp/govde/internal/spell"

// Speller returns a speller for c's dictionary, model and convention.
func (c Config) Speller() (*spell.Speller, error) {
	e, err := New(c.Language())
	if err != nil {
		return nil, err
	}
	return spell.New(e.Image, e.Model)
}
