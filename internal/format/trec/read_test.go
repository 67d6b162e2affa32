package trec

import (
	"io"
	"reflect"
	"strings"
	"testing"
)

func TestJudgmentsAsSpreadsheetsSaveThem(t *testing.T) {
	want := map[string]Judgments{"7": {"a": 2}}
	for _, text := range []string{
		"7 0 a 2", "7\ta\t2.0\n", "qid\tdoc\tscore\n7\ta\t2", " Query-ID \t corpus_id \tSCORE\n7\ta\t2E+00",
		"score\tcorpus-id\tquery-id\n2\ta\t7", "\"query-id\"\t\"corpus-id\"\t\"score\"\n\"7\"\t\"a\"\t\"2\"",
		"query-id\tcorpus-id\tscore\tnot\n7\ta\t2\tiyi değil", "query-id\tcorpus-id\tscore\tnot\n7\ta\t2\t",
	} {
		if got, err := ReadQrels(strings.NewReader(text), "f"); err != nil || !reflect.DeepEqual(got.Topics, want) {
			t.Errorf("%q gives %v (%v)", text, got.Topics, err)
		}
	}
	for _, text := range []string{"7 0 a 1.5", "7 0 a nan", "7 0 a inf", "query-id\tcorpus-id\tscore\n7\t\t2", "query-id\tcorpus-id\tscore\n7\ta"} {
		if got, err := ReadQrels(strings.NewReader(text), "f"); err == nil {
			t.Errorf("%q gives %v", text, got.Topics)
		}
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) {
	clear(p)
	return len(p), nil
}

func TestLongLines(t *testing.T) {
	long := strings.Repeat("abc", 50_000)
	var got []string
	err := EachLine(io.MultiReader(strings.NewReader(long+"\n\nb\n"), endless{}), "f", func(line []byte) error {
		got = append(got, string(line))
		return nil
	})
	if !reflect.DeepEqual(got, []string{long, "b"}) || err == nil || err.Error() != "f:4: the line is longer than 128 MiB" {
		t.Errorf("got %d lines and %v", len(got), err)
	}
}
