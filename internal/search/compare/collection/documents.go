package collection

import (
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/govde-nlp/govde/internal/format/trec"
)

// contentTags hold what a document says, as opposed to its date, source or address.
var contentTags = []string{"text", "title", "headline", "head", "hl"}

func readDocuments(r io.Reader, name string, visit func(id, text string) error) error {
	r, first, err := sniff(r)
	if err != nil {
		return err
	}
	if first == '{' || isJSONL(name) {
		return readJSONL(r, name, visit)
	}
	return readElements(r, name, "doc", func(pieces []piece) error {
		at := slices.IndexFunc(pieces, func(p piece) bool { return p.tag == "docno" })
		if at < 0 {
			return errors.New("<DOC> has no <DOCNO>")
		}
		id := strings.Clone(strings.TrimSpace(pieces[at].text))
		if err := trec.CheckID(id); err != nil {
			return err
		}
		return visit(id, content(pieces))
	})
}

// readJSONL reads BEIR's documents or queries. A title is part of the text.
func readJSONL(r io.Reader, name string, visit func(id, text string) error) error {
	return trec.EachRecord(r, name, func(record trec.Record) error {
		if err := trec.CheckID(record.ID); err != nil {
			return err
		}
		return visit(record.ID, strings.TrimSpace(record.Title+"\n"+record.Text))
	})
}

// isJSONL lets a file whose first line is malformed be reported as what it is.
func isJSONL(name string) bool { return strings.HasSuffix(strings.TrimSuffix(name, ".gz"), ".jsonl") }

// content returns a document's title and text or, if it has no <TEXT>, all but its id.
func content(pieces []piece) string {
	marked := slices.ContainsFunc(pieces, func(p piece) bool { return p.tag == "text" })
	var text strings.Builder
	depth := 0
	for _, p := range pieces {
		if tag, closes := strings.CutPrefix(p.tag, "/"); slices.Contains(contentTags, tag) {
			if closes {
				depth = max(depth-1, 0)
			} else {
				depth++
			}
		}
		if part := strings.TrimSpace(p.text); part != "" && p.tag != "docno" && (depth > 0 || !marked) {
			text.WriteString(part)
			text.WriteByte('\n')
		}
	}
	return text.String()
}
