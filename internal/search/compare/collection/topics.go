package collection

import (
	"fmt"
	"io"
	"strings"

	"github.com/govde-nlp/govde/internal/format/trec"
)

// A Field is a part of a TREC topic.
type Field int

// The fields, in the order of the columns of a CSV file.
const (
	number Field = iota
	Title
	Description
	Narrative
)

type topic [Narrative + 1]string

// fieldTags has TREC's names and the Milliyet collection's.
var fieldTags = map[string]Field{
	"num": number, "queryid": number, "title": Title,
	"desc": Description, "description": Description, "narr": Narrative, "narrative": Narrative,
}

// labels start the fields of TREC's own topics, and are not part of the query.
var labels = topic{"Number:", "Topic:", "Description:", "Narrative:"}

// ParseFields reads names of fields, such as "title,description".
func ParseFields(list string) (fields []Field, err error) {
	for name := range strings.SplitSeq(list, ",") {
		field := fieldTags[name]
		if field == number {
			return nil, fmt.Errorf("topics have no field %q; want title, description or narrative", name)
		}
		fields = append(fields, field)
	}
	return fields, nil
}

// JoinFields undoes ParseFields.
func JoinFields(fields []Field) string {
	var names []string
	for _, field := range fields {
		names = append(names, topic{"", "title", "description", "narrative"}[field])
	}
	return strings.Join(names, ",")
}

// readQueries also returns the fields that it used: none, for BEIR's queries.
func readQueries(r io.Reader, name string, fields []Field) (queries []Query, used []Field, err error) {
	r, first, err := sniff(r)
	if err != nil {
		return nil, nil, err
	}
	add := func(id, text string) error {
		queries = append(queries, Query{id, strings.Join(strings.Fields(text), " ")})
		return trec.CheckID(id)
	}
	addTopic := func(t topic) error {
		text := ""
		for _, field := range fields {
			text += " " + t[field]
		}
		return add(strings.TrimSpace(t[number]), text)
	}
	switch {
	case first == '{' || isJSONL(name):
		err = readJSONL(r, name, add)
	case first == '<':
		used, err = fields, readElements(r, name, "top", func(pieces []piece) error { return addTopic(topicOf(pieces)) })
	default:
		used, err = fields, readCSV(r, name, addTopic)
	}
	if err == nil && len(queries) == 0 {
		err = fmt.Errorf("%s: found no topics; want JSON Lines, <top> elements or CSV", name)
	}
	return queries, used, err
}

func topicOf(pieces []piece) (t topic) {
	for _, p := range pieces {
		if field, ok := fieldTags[p.tag]; ok {
			t[field] = strings.TrimPrefix(strings.TrimSpace(p.text), labels[field])
		}
	}
	return t
}
