package trec

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/govde-nlp/govde/internal/format/decode"
)

// Judgments gives the relevance of documents to one topic. A negative value marks
// a document that was pooled but not judged.
type Judgments map[string]int

// Qrels holds the judgments of a collection.
type Qrels struct {
	Topics   map[string]Judgments
	Repeated int // judgments left out because an earlier line had the same topic and document
}

// A qrelsForm says which fields a file's lines have.
type qrelsForm struct {
	names                    string
	width, topic, doc, grade int
	table                    bool // whether only tabs part the fields, which may be quoted
}

var (
	trecForm = qrelsForm{"topic, iteration, document, relevance", 4, 0, 2, 3, false}
	beirForm = qrelsForm{"topic, document, relevance", 3, 0, 1, 2, false}
)

// headerOf returns the form that BEIR's header gives, or nil if the line is none.
func headerOf(line []byte) *qrelsForm {
	var names []string
	for _, cell := range strings.SplitN(string(line[:min(len(line), 1<<10)]), "\t", maxFields) {
		names = append(names, strings.ToLower(strings.NewReplacer("_", "-", " ", "-").Replace(decode.Cell(cell))))
	}
	f := qrelsForm{"as in the header", len(names), slices.Index(names, "query-id"), slices.Index(names, "corpus-id"), slices.Index(names, "score"), true}
	if min(f.topic, f.doc, f.grade) >= 0 {
		return &f
	} else if f.width == 3 && f.grade == 2 {
		return &beirForm
	}
	return nil
}

// ReadQrels reads TREC's "topic iteration document relevance" lines, or BEIR's
// "topic document relevance" lines with their header. Errors start with name.
func ReadQrels(r io.Reader, name string) (*Qrels, error) {
	q := &Qrels{Topics: map[string]Judgments{}}
	var fields [][]byte
	var form *qrelsForm // set by the first line, so that a line with a field lost cannot pass for BEIR's
	err := EachLine(r, name, func(line []byte) error {
		if form == nil {
			form = headerOf(line)
			if form != nil {
				return nil
			}
			form = &trecForm
			if first := appendFields(nil, line); len(first) == 3 && line[len(first[0])] == '\t' {
				form = &beirForm
			}
		}
		least := form.width
		if form.table {
			fields, least = bytes.SplitN(line, []byte("\t"), maxFields), 1+max(form.topic, form.doc, form.grade)
		} else {
			fields = appendFields(fields[:0], line)
		}
		if len(fields) < least || len(fields) > form.width {
			return fmt.Errorf("want %d fields (%s), found %d", form.width, form.names, len(fields))
		}
		topic, doc, grade := string(fields[form.topic]), string(fields[form.doc]), string(fields[form.grade])
		if form.table {
			topic, doc, grade = decode.Cell(topic), decode.Cell(doc), decode.Cell(grade)
			if err := CheckID(doc); err != nil {
				return err
			}
		}
		// pandas writes 1.0 for 1 in a column that once had a gap.
		relevance, err := strconv.ParseFloat(grade, 64)
		if err != nil || relevance != math.Trunc(relevance) || math.Abs(relevance) > math.MaxInt32 {
			return fmt.Errorf("the relevance %.60q is not a whole number", grade)
		}
		return q.add(topic, doc, int(relevance))
	})
	if err == nil && len(q.Topics) == 0 {
		err = fmt.Errorf("%s: has no judgments", name)
	}
	return q, err
}

func (q *Qrels) add(topic, doc string, relevance int) error {
	judged := q.Topics[topic]
	if judged == nil {
		if err := CheckID(topic); err != nil {
			return err
		}
		judged = Judgments{}
		q.Topics[topic] = judged
	}
	if _, ok := judged[doc]; ok {
		q.Repeated++
	} else {
		judged[doc] = relevance
	}
	return nil
}
