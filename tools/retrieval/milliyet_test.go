package retrieval

import (
	"compress/gzip"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/govde-nlp/govde/internal/search/compare/collection"
	"github.com/govde-nlp/govde/tools/internal/data"
)

func TestMilliyetTopicsLoad(t *testing.T) {
	// The documents are not public, and Load does not open them.
	files, err := collection.Files{Docs: []string{"milliyet_test.go"}}.Find(filepath.Join(data.Dir(t), "retrieval", "milliyet"), "")
	if err != nil {
		t.Fatal(err)
	}
	open := func(path string, use func(io.Reader) error) error {
		r := strings.NewReader(read(t, path))
		if filepath.Ext(path) != ".gz" {
			return use(r)
		}
		unzipped, err := gzip.NewReader(r)
		if err != nil {
			return err
		}
		return use(unzipped)
	}
	// Two topics have no narrative.
	for field, empty := range map[collection.Field]int{collection.Title: 0, collection.Description: 0, collection.Narrative: 2} {
		c, err := collection.Load(files, []collection.Field{field}, open)
		if err != nil {
			t.Fatal(err)
		}
		judgments := 0
		for _, judged := range c.Qrels {
			judgments += len(judged)
		}
		if len(c.Queries) != 72 || judgments != 33587 || c.Faults != (collection.Faults{EmptyTopics: empty}) {
			t.Errorf("field %d: %d topics, %d judgments, %+v", field, len(c.Queries), judgments, c.Faults)
		}
	}
}
