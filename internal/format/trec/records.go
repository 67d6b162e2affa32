package trec

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// A Record is a document or a query in BEIR's JSON Lines.
type Record struct{ ID, Title, Text string }

// EachRecord is [EachLine] for records.
func EachRecord(r io.Reader, name string, use func(Record) error) error {
	return EachLine(r, name, func(line []byte) error {
		record, err := parseRecord(line)
		if err != nil {
			return err
		}
		return use(record)
	})
}

func parseRecord(line []byte) (r Record, err error) {
	if !bytes.HasPrefix(line, []byte("{")) {
		return r, errors.New("the line is not a JSON object; write one object a line, as jq -c '.[]' does for an array")
	}
	var fields struct {
		ID    json.RawMessage `json:"_id"`
		Title *string         `json:"title"`
		Text  *string         `json:"text"`
	}
	err = json.Unmarshal(line, &fields)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return r, fmt.Errorf("%q must be a string", wrong.Field)
	} else if err != nil {
		return r, fmt.Errorf("the line is not JSON (%w); write one object a line", err)
	}
	if json.Unmarshal(fields.ID, &r.ID) != nil && json.Unmarshal(fields.ID, (*json.Number)(&r.ID)) != nil || r.ID == "" {
		return r, errors.New(`there is no "_id" that is a string or a number`)
	}
	if fields.Title == nil && fields.Text == nil {
		return r, errors.New(`there is no "text"`)
	}
	if fields.Title != nil {
		r.Title = *fields.Title
	}
	if fields.Text != nil {
		r.Text = *fields.Text
	}
	return r, nil
}
