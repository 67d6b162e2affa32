package server

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/govde-nlp/govde"
	"github.com/govde-nlp/govde/internal/engine"
	"github.com/govde-nlp/govde/internal/lang/grammar"
)

type lemmaRequest struct {
	Text       *string   `json:"text"`
	Texts      []*string `json:"texts"`
	Mode       *string   `json:"mode"`
	Convention *string   `json:"convention"`
	StopWords  bool      `json:"stopwords"`
	Candidates bool      `json:"candidates"`
}

// lemmaOptions is what a request may change in the service's configuration.
type lemmaOptions struct {
	mode                  engine.Mode
	convention            grammar.Convention
	stopWords, candidates bool
}

func (r *lemmaRequest) options(usual lemmaOptions) lemmaOptions {
	o := usual.in(r.Convention)
	o.stopWords, o.candidates = r.StopWords, r.Candidates
	if r.Mode != nil {
		o.mode = engine.Mode(slices.Index(engine.ModeNames, *r.Mode))
	}
	return o
}

// in returns o in a request's convention, which is checked already and may be absent.
func (o lemmaOptions) in(convention *string) lemmaOptions {
	if convention != nil {
		o.convention = grammar.Convention(slices.Index(grammar.ConventionNames, *convention))
	}
	return o
}

func checkConvention(name *string) error {
	if name != nil && slices.Index(grammar.ConventionNames, *name) <= 0 {
		return badRequest(`"convention" must be headword or treebank`)
	}
	return nil
}

func (o lemmaOptions) applyTo(c engine.Config) engine.Config {
	c.Mode, c.Convention, c.StopWords, c.Candidates = o.mode, o.convention, o.stopWords, o.candidates
	return c
}

func (r *lemmaRequest) check(*engines) error {
	if r.Mode != nil && !slices.Contains(engine.ModeNames, *r.Mode) {
		return badRequest(`"mode" must be context, word or greedy`)
	}
	return cmp.Or(checkConvention(r.Convention), batch{r.Text, r.Texts}.check("text", "texts", anyText))
}

func (r *lemmaRequest) answer(ctx context.Context, e *engines, dst []byte) ([]byte, error) {
	lemmatizer, err := e.lemmatizers.get(r.options(e.options))
	if err != nil {
		return nil, err
	}
	return batch{r.Text, r.Texts}.answer(ctx, dst, func(dst []byte, text string) ([]byte, error) {
		dst = append(dst, `{"tokens":[`...)
		first := len(dst)
		for token := range lemmatizer.Tokens(text) {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			if len(dst) > first {
				dst = append(dst, ',')
			}
			dst = appendToken(dst, &token)
		}
		return append(dst, "]}"...), nil
	})
}

// appendToken writes the bytes that govde lemma --format jsonl does. Reflection would
// take longer than finding the lemma.
func appendToken(dst []byte, t *govde.Token) []byte {
	dst = appendString(append(dst, `{"text":`...), t.Text)
	dst = appendString(append(dst, `,"lemma":`...), t.Lemma)
	dst = strconv.AppendInt(append(dst, `,"start":`...), int64(t.Start), 10)
	dst = strconv.AppendInt(append(dst, `,"end":`...), int64(t.End), 10)
	dst = appendString(append(dst, `,"pos":`...), t.POS)
	if t.Unknown {
		dst = append(dst, `,"unknown":true`...)
	}
	if t.Guess {
		dst = append(dst, `,"guess":true`...)
	}
	if t.ASCII {
		dst = append(dst, `,"ascii":true`...)
	}
	if len(t.Candidates) > 0 {
		dst = append(dst, `,"candidates":[`...)
		for _, lemma := range t.Candidates {
			dst = append(appendString(dst, lemma), ',')
		}
		dst[len(dst)-1] = ']'
	}
	return append(dst, '}')
}
