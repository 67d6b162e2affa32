// Package collection reads test collections: BEIR folders, and TREC documents,
// topics and judgments. A file's format is told from its first character.
package collection

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/govde-nlp/govde/internal/format/trec"
)

// An Opener calls use with the text of a file. Every file is read through it, so
// the caller decides about compression and encodings.
type Opener func(path string, use func(io.Reader) error) error

// A Query is the chosen fields of a topic.
type Query struct{ ID, Text string }

// Collection holds the queries and judgments. Documents stay on disk.
type Collection struct {
	Queries []Query                   // those with judgments, by id
	Qrels   map[string]trec.Judgments // of those queries
	Fields  []Field                   // nil if the topics have only one text
	Faults  Faults                    // complete once Documents has returned

	docs []string
	open Opener
}

// Faults counts what was wrong with a collection, short of stopping the experiment.
type Faults struct {
	DuplicateDocuments int `json:"duplicate_documents"`
	DuplicateTopics    int `json:"duplicate_topics"`
	DuplicateJudgments int `json:"duplicate_judgments"`
	UnknownDocuments   int `json:"judgments_for_unknown_documents"`
	UnknownTopics      int `json:"judgments_for_unknown_topics"`
	UnjudgedTopics     int `json:"topics_without_judgments"`
	EmptyTopics        int `json:"empty_topics"`
	SkippedFiles       int `json:"files_without_documents"`
}

// Warnings words the counts that are not zero.
func (f Faults) Warnings() (lines []string) {
	add := func(n int, what string) {
		if n > 0 {
			lines = append(lines, fmt.Sprintf("%s: %d", what, n))
		}
	}
	add(f.DuplicateDocuments, "duplicate document ids, of which the first counts")
	add(f.DuplicateTopics, "duplicate topic ids, of which the first counts")
	add(f.DuplicateJudgments, "duplicate judgments, of which the first counts")
	add(f.UnknownDocuments, "judgments for unknown documents, which no analyzer can find")
	add(f.UnknownTopics, "judgments for unknown topics, left out")
	add(f.UnjudgedTopics, "topics without judgments, left out")
	add(f.EmptyTopics, "topics without text, which score 0")
	add(f.SkippedFiles, "files with neither JSON Lines nor <DOC> elements, left out")
	return lines
}

// Load reads the topics and judgments. A query is its topic's fields, joined.
func Load(files Files, fields []Field, open Opener) (*Collection, error) {
	c := &Collection{Qrels: map[string]trec.Judgments{}, docs: files.Docs, open: open}
	var queries []Query
	var qrels *trec.Qrels
	err := open(files.Topics, func(r io.Reader) (err error) {
		queries, c.Fields, err = readQueries(r, files.Topics, fields)
		return err
	})
	if err == nil {
		err = open(files.Qrels, func(r io.Reader) (err error) {
			qrels, err = trec.ReadQrels(r, files.Qrels)
			return err
		})
	}
	if err != nil {
		return nil, err
	}
	c.match(queries, qrels)
	switch {
	case len(c.Queries) == 0:
		return nil, fmt.Errorf("none of the %d topics in %s has a judgment in %s", len(queries), files.Topics, files.Qrels)
	case c.Faults.EmptyTopics == len(c.Queries) && c.Fields != nil:
		return nil, fmt.Errorf("%s: no judged topic has the field %s; choose another with --field", files.Topics, JoinFields(fields))
	case c.Faults.EmptyTopics == len(c.Queries):
		return nil, fmt.Errorf("%s: no judged topic has text", files.Topics)
	case len(files.Docs) == 0:
		return nil, fmt.Errorf("found %d judged topics but no documents; name them with --docs", len(c.Queries))
	}
	return c, nil
}

func (c *Collection) match(queries []Query, qrels *trec.Qrels) {
	seen := map[string]bool{}
	for _, q := range queries {
		switch judged := qrels.Topics[q.ID]; {
		case seen[q.ID]:
			c.Faults.DuplicateTopics++
		case judged == nil:
			c.Faults.UnjudgedTopics++
		default:
			c.Queries, c.Qrels[q.ID] = append(c.Queries, q), judged
			if q.Text == "" {
				c.Faults.EmptyTopics++
			}
		}
		seen[q.ID] = true
	}
	// trec_eval adds topics up in this order, and rounding depends on it.
	slices.SortFunc(c.Queries, func(a, b Query) int { return strings.Compare(a.ID, b.ID) })
	c.Faults.DuplicateJudgments = qrels.Repeated
	for topic, judged := range qrels.Topics {
		if !seen[topic] {
			c.Faults.UnknownTopics += len(judged)
		}
	}
}

// Documents reads the documents afresh, and calls visit once for each id.
func (c *Collection) Documents(visit func(id, text string) error) error {
	f := &c.Faults
	f.DuplicateDocuments, f.UnknownDocuments, f.SkippedFiles = 0, 0, 0
	seen := map[string]bool{}
	for _, path := range c.docs {
		before := len(seen) + f.DuplicateDocuments
		err := c.open(path, func(r io.Reader) error {
			return readDocuments(r, path, func(id, text string) error {
				if seen[id] {
					f.DuplicateDocuments++
					return nil
				}
				seen[id] = true
				return visit(id, text)
			})
		})
		if err != nil {
			return err
		}
		if len(seen)+f.DuplicateDocuments == before {
			f.SkippedFiles++
		}
	}
	if len(seen) == 0 {
		return errors.New(c.docs[0] + ": found no documents; want JSON Lines with _id and text, or <DOC> elements")
	}
	for _, judged := range c.Qrels {
		for doc := range judged {
			if !seen[doc] {
				f.UnknownDocuments++
			}
		}
	}
	return nil
}

// sniff returns a reader of all of r, and the first byte that is not white space.
func sniff(r io.Reader) (io.Reader, byte, error) {
	buffered := bufio.NewReader(r)
	head, err := buffered.Peek(buffered.Size())
	if errors.Is(err, io.EOF) {
		err = nil
	}
	head = bytes.TrimSpace(head)
	if len(head) == 0 {
		return buffered, 0, err
	}
	return buffered, head[0], err
}
