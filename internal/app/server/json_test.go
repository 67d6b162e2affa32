package server

import (
	"encoding/json"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestPlainTextAgreesWithTheDecoder(t *testing.T) {
	if got := plainText([]byte(`{"text": "ağaç"}` + "\n")); got == nil || *got != "ağaç" {
		t.Fatal("the usual body was not taken")
	}
	part := rapid.SampledFrom([]string{"ağaç", "🙂", " ", `"`, `\`, `\n`, "\n", "\x7f", "}", `","mode":"word`})
	rapid.Check(t, func(t *rapid.T) {
		body := rapid.SampledFrom([]string{`{"text":"`, `{"text": "`, `{"text":`, `"`}).Draw(t, "opening") +
			strings.Join(rapid.SliceOfN(part, 0, 3).Draw(t, "parts"), "") +
			rapid.SampledFrom([]string{`"}`, "\"}\r\n", `}`, `"`}).Draw(t, "closing")
		if got := plainText([]byte(body)); got != nil {
			var want map[string]string
			if err := json.Unmarshal([]byte(body), &want); err != nil || len(want) != 1 || want["text"] != *got {
				t.Fatalf("got %q; the decoder has %q, %v", *got, want, err)
			}
		}
	})
}
