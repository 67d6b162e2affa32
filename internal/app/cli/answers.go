package cli

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"net/url"
	"strings"
	"unicode"

	"github.com/govde-nlp/govde/internal/search/index"
)

// An answer is what govde search prints for one query.
type answer struct {
	ID    string `json:"id,omitempty"` // only from --queries
	Query string `json:"query"`
	index.Result

	styled bool // matches may be shown in bold
}

type answerWriter func(io.Writer, answer) error

func writeAnswerText(w io.Writer, a answer) error {
	var out bytes.Buffer
	if a.ID != "" {
		fmt.Fprintf(&out, "# %s: %s\n", withoutControls(a.ID), onOneLine(a.Query))
	}
	if a.DidYouMean != "" {
		fmt.Fprintf(&out, "Did you mean: %s\n", onOneLine(a.DidYouMean))
	}
	for i, hit := range a.Hits {
		fmt.Fprintf(&out, "%d. %s (%.2f)\n", i+1, withoutControls(hit.ID), hit.Score)
		for _, s := range []index.Snippet{hit.Title, hit.Snippet} {
			if s.Text != "" {
				fmt.Fprintf(&out, "   %s\n", highlighted(s, a.styled))
			}
		}
	}
	_, err := out.WriteTo(w)
	return err
}

func highlighted(s index.Snippet, styled bool) string {
	on, off := "«", "»"
	if styled {
		on, off = "\x1b[1;31m", "\x1b[m"
	}
	var line strings.Builder
	if s.MoreBefore {
		line.WriteString("… ")
	}
	done := 0
	for _, m := range s.Matches {
		line.WriteString(onOneLine(s.Text[done:m.Start]) + on + onOneLine(s.Text[m.Start:m.End]) + off)
		done = m.End
	}
	line.WriteString(onOneLine(s.Text[done:]))
	if s.MoreAfter {
		line.WriteString(" …")
	}
	return line.String()
}

// onOneLine makes each run of white space one space, and defuses other controls.
func onOneLine(s string) string {
	afterSpace := false
	return withoutControls(strings.Map(func(r rune) rune {
		repeated := afterSpace
		afterSpace = unicode.IsSpace(r)
		switch {
		case !afterSpace:
			return r
		case repeated:
			return -1
		}
		return ' '
	}, s))
}

func writeAnswerObject(w io.Writer, a answer) error { return writeJSONLine(w, a) }

func writeAnswerRun(w io.Writer, a answer) error {
	topic := runColumn(cmp.Or(a.ID, "1"))
	for i, hit := range a.Hits {
		if _, err := fmt.Fprintf(w, "%s Q0 %s %d %.6f govde\n", topic, runColumn(hit.ID), i+1, hit.Score); err != nil {
			return err
		}
	}
	return nil
}

// runColumn percent-encodes what would split a column or steer the terminal.
func runColumn(id string) string {
	var column strings.Builder
	for _, r := range id {
		if unicode.IsSpace(r) || steersTerminal(r) {
			column.WriteString(url.PathEscape(string(r)))
		} else {
			column.WriteRune(r)
		}
	}
	return column.String()
}
