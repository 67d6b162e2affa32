package server

import (
	"cmp"
	"context"

	"github.com/govde-nlp/govde/internal/spell/proofread"
)

type spellRequest struct {
	Text  *string   `json:"text"`
	Texts []*string `json:"texts"`
	N     *int      `json:"n"`
}

func (r *spellRequest) check(*engines) error {
	return cmp.Or(checkN(r.N, 0), batch{r.Text, r.Texts}.check("text", "texts", anyText))
}

func (r *spellRequest) answer(ctx context.Context, e *engines, dst []byte) ([]byte, error) {
	p := proofread.Proofreader{Speller: e.speller, Suggestions: valueOr(r.N, 5)}
	return batch{r.Text, r.Texts}.answer(ctx, dst, func(dst []byte, text string) ([]byte, error) {
		found, err := p.Find(ctx, text)
		if err != nil {
			return nil, err
		}
		// A text may repeat one mistake, and its suggestions with it, beyond any budget.
		dst = append(dst, `{"misspellings":[`...)
		for i := range found {
			if i > 0 {
				dst = append(dst, ',')
			}
			if dst, err = appendJSON(dst, &found[i]); err != nil {
				return nil, err
			} else if len(dst) > maxAnswer {
				return nil, errLargeAnswer
			}
		}
		return append(dst, "]}"...), nil
	})
}
