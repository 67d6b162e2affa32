package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode"
)

// steersTerminal reports whether r could move the cursor or reorder what is shown.
func steersTerminal(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }

func withoutControls(s string) string {
	return strings.Map(func(r rune) rune {
		if steersTerminal(r) {
			return unicode.ReplacementChar
		}
		return r
	}, s)
}

// writeJSONLine writes a value, and escapes all that would steer a terminal.
func writeJSONLine(w io.Writer, value any) error {
	var encoded, out bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	// The encoder escapes only the controls below the space.
	for _, r := range encoded.String() {
		if r > ' ' && steersTerminal(r) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	_, err := out.WriteTo(w)
	return err
}
