package senses

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/govde-nlp/govde/internal/format/decode"
)

// MaxBytes is far beyond any dictionary, and keeps a wrong file from filling the memory.
const MaxBytes = 256 << 20

// Open reads the file at path, as [Read] does. Its warnings say how it was decoded.
func Open(path string) (set *Set, warnings []string, err error) {
	var data []byte
	f, err := os.Open(path)
	if err == nil {
		defer f.Close()
		data, err = decode.ReadAll(f, MaxBytes, IsCompiled, decode.Options{Note: func(note string) { warnings = append(warnings, path+": "+note) }})
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	set, err = Read(path, data)
	return set, warnings, err
}

// Read tells the format from the decoded contents. A compiled file is used in place, so
// data must not change afterwards. Errors start with name.
func Read(name string, data []byte) (*Set, error) {
	if IsCompiled(data) {
		s, err := openCompiled(data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		return s, nil
	}
	b := newBuilder(name)
	if bytes.HasPrefix(bytes.TrimSpace(data), []byte("<")) {
		b.readXML(data)
	} else {
		b.readTSV(string(data))
	}
	return b.compile()
}

// splitList returns the items that are not empty.
func splitList(s, separator string) []string {
	var items []string
	for item := range strings.SplitSeq(s, separator) {
		item = tidy(item)
		if item != "" {
			items = append(items, item)
		}
	}
	return items
}
