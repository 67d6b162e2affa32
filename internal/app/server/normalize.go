package server

import (
	"context"
	"strings"

	"github.com/govde-nlp/govde/internal/format/stream"
)

type normalizeRequest struct {
	Text  *string   `json:"text"`
	Texts []*string `json:"texts"`
}

func (r *normalizeRequest) check(*engines) error {
	return batch{r.Text, r.Texts}.check("text", "texts", anyText)
}

func (r *normalizeRequest) answer(ctx context.Context, e *engines, dst []byte) ([]byte, error) {
	normalizer, err := e.normalizer()
	if err != nil {
		return nil, err
	}
	return batch{r.Text, r.Texts}.answer(ctx, dst, func(dst []byte, text string) ([]byte, error) {
		if len(text) <= stream.MinPieceSize {
			return appendJSON(dst, map[string]string{"text": normalizer.Normalize(text)})
		}
		var out strings.Builder
		if err := normalizer.Stream(ctx, &out, strings.NewReader(text+"\n")); err != nil {
			return nil, err
		}
		return appendJSON(dst, map[string]string{"text": strings.TrimSuffix(out.String(), "\n")})
	})
}
