// Package trec reads relevance judgments and runs, and scores a run as
// trec_eval 9.0.8 does, to the last printed digit.
package trec

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"
)

// maxLine is far beyond any document, and keeps a wrong file from filling the memory.
const maxLine = 128 << 20

// maxFields is more than any line needs.
const maxFields = 16

// EachLine calls use with every line of r that is not blank, trimmed. The line is
// valid until use returns. An error of use comes back as "name:line: error".
func EachLine(r io.Reader, name string, use func(line []byte) error) error {
	in := bufio.NewReaderSize(r, 64<<10)
	for n := 1; ; n++ {
		line, err := in.ReadSlice('\n')
		var parts [][]byte
		for size := len(line); errors.Is(err, bufio.ErrBufferFull); size += len(line) {
			if size >= maxLine {
				return fmt.Errorf("%s:%d: the line is longer than %d MiB", name, n, maxLine>>20)
			}
			parts = append(parts, bytes.Clone(line))
			line, err = in.ReadSlice('\n')
		}
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		} else if parts != nil {
			line = bytes.Join(append(parts, line), nil)
		}
		line = bytes.TrimSpace(line)
		if len(line) > 0 {
			if err := use(line); err != nil {
				return fmt.Errorf("%s:%d: %w", name, n, err)
			}
		}
		if err != nil {
			return nil
		}
	}
}

// CheckID rejects what cannot be a field of a run, or would command a terminal.
func CheckID(id string) error {
	if id == "" {
		return errors.New("the id is missing")
	}
	if strings.ContainsFunc(id, func(r rune) bool { return r == ' ' || unicode.IsControl(r) }) {
		return fmt.Errorf("the id %.60q has a space or a control character, which a run file cannot hold", id)
	}
	return nil
}

// appendFields splits at ASCII white space only: an id may hold any other.
func appendFields(fields [][]byte, line []byte) [][]byte {
	start := 0
	for i := 0; i <= len(line) && len(fields) < maxFields; i++ {
		if i == len(line) || line[i] == ' ' || '\t' <= line[i] && line[i] <= '\r' {
			if i > start {
				fields = append(fields, line[start:i])
			}
			start = i + 1
		}
	}
	return fields
}
