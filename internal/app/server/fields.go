package server

import (
	"cmp"
	"context"
	"net/http"
	"unicode/utf8"
)

// A length is the range of characters that a string may have.
type length struct{ least, most int }

var (
	anyText   = length{0, maxBody}
	aWord     = length{1, maxWord}
	aSentence = length{0, maxSentence}
)

func (l length) check(name string, s *string) error {
	switch {
	case s == nil:
		return badRequest("%q is missing or null", name)
	case len(*s) < l.least:
		return badRequest("%q is empty", name)
	case len(*s) > l.most && utf8.RuneCountInString(*s) > l.most:
		return badRequest("%q is longer than %d characters", name, l.most)
	}
	return nil
}

// checkN checks the field n, which may be absent.
func checkN(n *int, least int) error {
	if n != nil && (*n < least || *n > maxN) {
		return badRequest(`"n" must be from %d to %d`, least, maxN)
	}
	return nil
}

func valueOr[T any](field *T, absent T) T { return *cmp.Or(field, &absent) }

// A batch is the input of an operation that takes one string or many.
type batch struct {
	one  *string
	many []*string // pointers, since encoding/json would turn a null into ""
}

func (b batch) check(singular, plural string, l length) error {
	switch {
	case (b.one == nil) == (b.many == nil):
		return badRequest("give either %q or %q", singular, plural)
	case b.one != nil:
		return l.check(singular, b.one)
	case len(b.many) > maxBatch:
		return refuse(http.StatusRequestEntityTooLarge, "%q has more than %d items; split it", plural, maxBatch)
	}
	for i, s := range b.many {
		if err := l.check(plural, s); err != nil {
			return badRequest("item %d of %v", i, err)
		}
	}
	return nil
}

// answer appends the answer to the one string, or {"results": [...]} for many.
func (b batch) answer(ctx context.Context, dst []byte, each func(dst []byte, s string) ([]byte, error)) (_ []byte, err error) {
	if b.one != nil {
		return each(dst, *b.one)
	}
	dst = append(dst, `{"results":[`...)
	for i, s := range b.many {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if i > 0 {
			dst = append(dst, ',')
		}
		if dst, err = each(dst, *s); err != nil {
			return nil, err
		} else if len(dst) > maxAnswer {
			return nil, errLargeAnswer
		}
	}
	return append(dst, "]}"...), nil
}

func (b batch) strings() []string {
	if b.one != nil {
		return []string{*b.one}
	}
	all := make([]string, len(b.many))
	for i, s := range b.many {
		all[i] = *s
	}
	return all
}
