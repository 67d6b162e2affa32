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
	Text         *string   `json:"text"`
	Texts        []*string `json:"texts"`
	Mode         *string   `json:"mode"`
	Convention   *string   `json:"convention"`
	StopWords    bool      `json:"stopwords"`
	Candidates   bool      `json:"candidates"`
	Features     bool      `json:"features"`
	KeepNegation bool      `json:"keep_negation"`
}

// lemmaOptions is what a request may change in the service's configuration.
type lemmaOptions struct {
	mode                   engine.Mode
	convention             grammar.Convention
	stopWords, candidates  bool
	features, keepNegation bool
}

func (r *lemmaRequest) options(usual lemmaOptions) lemmaOptions {
	o := usual.in(r.Convention)
	o.stopWords, o.candidates = r.StopWords, r.Candidates
	o.features, o.keepNegation = r.Features, r.KeepNegation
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
	c.Features, c.KeepNegation = o.features, o.keepNegation
	return c
}

func (r *lemmaRequest) check(e *engines) error {
	if r.Mode != nil && !slices.Contains(engine.ModeNames, *r.Mode) {
		return badRequest(`"mode" must be context, word or greedy`)
	}
	if r.options(e.options).mode == engine.Greedy && (r.Features || r.KeepNegation) {
		return badRequest(`greedy reads no suffixes, so "features" and "keep_negation" need the "mode" context or word`)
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
			if len(dst) > maxAnswer {
				return nil, errLargeAnswer
			}
		}
		return append(dst, "]}"...), nil
	})
}

// appendToken writes the bytes that govde lemma --format jsonl does. Reflection would
// take longer than finding the lemma.
func appendToken(dst []byte, t *govde.Token) []byte {
	dst = appendString(append(dst, `{"text":`...), t.Text)
	dst = appendString(append(dst, `,"lemma":`...), t.Lemma)
	dst = appendOffsets(dst, t.Start, t.End)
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
	if t.Features != "" {
		dst = appendString(append(dst, `,"features":`...), t.Features)
	}
	if len(t.Morphemes) > 0 {
		dst = append(dst, `,"morphemes":[`...)
		for _, m := range t.Morphemes {
			dst = appendString(append(dst, `{"text":`...), m.Text)
			dst = appendString(append(dst, `,"name":`...), m.Name)
			dst = appendOffsets(dst, m.Start, m.End)
			dst = append(dst, "},"...)
		}
		dst[len(dst)-1] = ']'
	}
	return append(dst, '}')
}

func appendOffsets(dst []byte, start, end int) []byte {
	dst = strconv.AppendInt(append(dst, `,"start":`...), int64(start), 10)
	return strconv.AppendInt(append(dst, `,"end":`...), int64(end), 10)
}
