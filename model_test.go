package govde_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/govde-nlp/govde"
	"github.com/govde-nlp/govde/internal/lang/grammar"
	"github.com/govde-nlp/govde/internal/lang/turkish"
)

func TestBadModelIsRefused(t *testing.T) {
	changed := func(at int) []byte {
		file := bytes.Clone(turkish.Model(grammar.Headword))
		file[at] ^= 0x40
		return file
	}
	for reason, file := range map[string][]byte{
		"not a govde model": nil,
		"truncated":         turkish.Model(grammar.Headword)[:1000],
		"checksum":          changed(len(turkish.Model(grammar.Headword)) / 2),
		"upgrade govde":     changed(8),
	} {
		if _, err := govde.New(govde.WithModel(file)); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("want an error with %q, got %v", reason, err)
		}
	}
}
