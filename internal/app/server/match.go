package server

import (
	"cmp"
	"context"

	"github.com/govde-nlp/govde/match"
)

type matchRequest struct {
	Query         *string   `json:"query"`
	Queries       []*string `json:"queries"`
	N             *int      `json:"n"`
	MaxDistance   *int      `json:"max_distance"`
	Transpose     bool      `json:"transpose"`
	IgnoreCase    bool      `json:"ignore_case"`
	IgnoreAccents bool      `json:"ignore_accents"`
}

type nearWord struct {
	Word     string `json:"word"`
	Distance int    `json:"distance"`
}

func (r *matchRequest) check(*engines) error {
	if valueOr(r.MaxDistance, 0) < 0 {
		return badRequest(`"max_distance" must not be negative`)
	}
	return cmp.Or(checkN(r.N, 1), batch{r.Query, r.Queries}.check("query", "queries", aWord))
}

func (r *matchRequest) answer(ctx context.Context, e *engines, dst []byte) ([]byte, error) {
	index, err := e.matchers.get(matchOptions{r.Transpose, r.IgnoreCase, r.IgnoreAccents})
	if err != nil {
		return nil, err
	}
	// One call for the whole batch, which a GPU needs.
	input := batch{r.Query, r.Queries}
	results, err := index.Batch(ctx, input.strings(), valueOr(r.N, 5), valueOr(r.MaxDistance, match.All))
	if err != nil {
		return nil, err
	}
	return input.answer(ctx, dst, func(dst []byte, query string) ([]byte, error) {
		words := make([]nearWord, len(results[0]))
		for i, m := range results[0] {
			words[i] = nearWord{m.Word, m.Distance}
		}
		results = results[1:]
		return appendJSON(dst, struct {
			Query   string     `json:"query"`
			Matches []nearWord `json:"matches"`
		}{query, words})
	})
}
