package trec

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// What is read can be written and read again, and gives numbers in every measure.
func FuzzFiles(f *testing.F) {
	f.Add("1 0 a 1\n1 0 b 0\n1 0 c -1\n2 0 a 3\n1 0 a 2\n", "1 Q0 a 1 2.5 r\n1 Q0 c 2 2.5 r x\n\n1 Q0 a 3 1e-3 r\n3 Q0 b 1 -inf r\n")
	f.Add("query-id\tcorpus-id\tscore\r\nş\tb\u00a0c\t2\r\n", "ş\tQ0\tb\u00a0c\t0\t1e99\tr")
	f.Add("1 0 a\n", "1 Q0 a 1 nan r\n")
	measures, err := Select(Families()...)
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, judgments, results string) {
		qrels, qrelsErr := ReadQrels(strings.NewReader(judgments), "f")
		run, runErr := ReadRun(strings.NewReader(results), "f")
		for _, err := range []error{qrelsErr, runErr} {
			if err != nil && (!strings.HasPrefix(err.Error(), "f:") || strings.Contains(err.Error(), "\n")) {
				t.Fatalf("%q is not one line that names the file", err)
			}
		}
		if qrelsErr == nil {
			var written []byte
			for topic, judged := range qrels.Topics {
				for doc, relevance := range judged {
					written = fmt.Appendln(written, topic, 0, doc, relevance)
				}
			}
			if again, err := ReadQrels(strings.NewReader(string(written)), "f"); err != nil || !reflect.DeepEqual(again.Topics, qrels.Topics) {
				t.Fatalf("%q reads back as %v (%v)", written, again, err)
			}
		}
		if runErr == nil {
			var written []byte
			for _, topic := range slices.Sorted(maps.Keys(run.Topics)) {
				written = AppendRun(written, topic, run.Topics[topic], "r")
			}
			if again, err := ReadRun(strings.NewReader(string(written)), "f"); err != nil || !reflect.DeepEqual(again.Topics, run.Topics) {
				t.Fatalf("%q reads back as %v (%v)", written, again, err)
			}
		}
		if qrelsErr == nil && runErr == nil {
			var out strings.Builder
			if Evaluate(&out, qrels, run, Options{Measures: measures, Complete: true, Level: 1}) != nil {
				return
			}
			for line := range strings.Lines(out.String()) {
				if !strings.HasPrefix(line, "runid") && (strings.Contains(line, "NaN") || strings.Contains(line, "Inf") || strings.Contains(line, "\t-")) {
					t.Fatalf("a measure is out of range: %q", line)
				}
			}
		}
	})
}
