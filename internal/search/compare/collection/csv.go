package collection

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/govde-nlp/govde/internal/format/table"
)

// titleRows is how many rows may stand above a header.
const titleRows = 50

var idNames = []string{"id", "qid", "num", "number", "queryid", "topicid", "topic"}

// readCSV reads topics by their header, or else as id, title, description and narrative.
func readCSV(r io.Reader, name string, visit func(topic) error) error {
	rows, err := table.Rows(r)
	if bad, ok := errors.AsType[*table.Error](err); ok {
		return fmt.Errorf("%s:%d: %s", name, bad.Line, bad.Cause)
	} else if err != nil {
		return err
	}
	columns, width, least := map[Field]int{number: 0, Title: 1, Description: 2, Narrative: 3}, len(topic{}), len(topic{})
	for i, row := range rows[:min(len(rows), titleRows)] {
		if named := columnsOf(row.Cells); named != nil {
			columns, width, least, rows = named, len(row.Cells), 1, rows[i+1:]
			break
		}
	}
	for _, row := range rows {
		var t topic
		for field, column := range columns {
			if column < len(row.Cells) {
				t[field] = row.Cells[column]
			}
		}
		if len(row.Cells) < least || row.Filled > width {
			err = errors.New("wrong number of fields; want id, title, description, narrative, or a header with those names")
		} else {
			err = visit(t)
		}
		if err != nil {
			return fmt.Errorf("%s:%d: %w", name, row.Line, err)
		}
	}
	return nil
}

// columnsOf returns where a header has each field, or nil if the row is no header.
func columnsOf(cells []string) map[Field]int {
	columns := map[Field]int{}
	for i, cell := range cells {
		name := strings.ToLower(strings.NewReplacer(" ", "", "_", "", "-", "", "İ", "i").Replace(cell))
		field, known := fieldTags[name]
		if _, taken := columns[field]; !taken && (known || slices.Contains(idNames, name)) {
			columns[field] = i
		}
	}
	if _, ok := columns[number]; !ok || len(columns) < 2 {
		return nil
	}
	return columns
}
