package server

import (
	"cmp"
	"context"

	"github.com/govde-nlp/govde"
)

type defineRequest struct {
	Word     *string `json:"word"`
	Sentence string  `json:"sentence"`
}

func (r *defineRequest) check(e *engines) error {
	if e.senses == nil {
		return errNoSenses
	}
	return cmp.Or(aWord.check("word", r.Word), aSentence.check("sentence", &r.Sentence))
}

func (r *defineRequest) answer(_ context.Context, e *engines, dst []byte) ([]byte, error) {
	return appendJSON(dst, struct {
		Word        string             `json:"word"`
		Definitions []govde.Definition `json:"definitions"`
	}{*r.Word, append([]govde.Definition{}, e.usual.Define(e.senses, *r.Word, r.Sentence)...)})
}
