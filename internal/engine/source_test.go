package engine

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/govde-nlp/govde/internal/bench/sample"
	"github.com/govde-nlp/govde/internal/format/decode"
	"github.com/govde-nlp/govde/internal/format/stream"
)

func TestOffsetsSliceTheInputInItsOwnEncoding(t *testing.T) {
	text := strings.ToValidUTF8(strings.NewReplacer("\r", " ", "\x00", " ").Replace(sample.Messy(9, 300)), "?")
	text = "çağ " + strings.Replace(text, "\n", " ", 200) // the first line spans many pieces
	for name, c := range map[string]struct {
		encoding.Encoding
		mark, end string
	}{
		"UTF-8": {unicode.UTF8, decode.Mark, "\r\n"}, "UTF-16": {unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), decode.Mark, "\n"},
		"Windows-1254": {charmap.Windows1254, "", "\n"},
	} {
		var lines []string
		for line := range strings.Lines(c.mark + text) {
			encoded, _ := encoding.ReplaceUnsupported(c.NewEncoder()).String(strings.Replace(line, "\n", c.end, 1))
			lines = append(lines, encoded)
		}
		var out bytes.Buffer
		r := decode.NewReader(strings.NewReader(strings.Join(lines, "")), decode.Options{})
		if err := newEngine(t, Config{Threads: 3}).Stream(t.Context(), &out, r, StreamConfig{Format: JSONL, PieceSize: stream.MinPieceSize, Source: r}); err != nil {
			t.Fatal(err)
		}
		answers, count := json.NewDecoder(&out), 0
		for _, line := range lines {
			var answer struct {
				Tokens []struct {
					Text       string
					Start, End int
				}
			}
			if err := answers.Decode(&answer); err != nil {
				t.Fatal(name, err)
			}
			for _, token := range answer.Tokens {
				if got, _ := c.NewDecoder().String(line[token.Start:token.End]); got != token.Text {
					t.Fatalf("%s: %+v points at %q", name, token, got)
				}
				count++
			}
		}
		if count < 1000 || answers.More() {
			t.Errorf("%s: %d tokens; more lines out than in: %v", name, count, answers.More())
		}
	}
}
