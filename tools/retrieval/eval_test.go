// Package retrieval tests eval and compare on the files of the data folder.
package retrieval

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/govde-nlp/govde/internal/format/trec"
	"github.com/govde-nlp/govde/tools/internal/data"
)

func read(t *testing.T, path ...string) string {
	t.Helper()
	b, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(b)
}

func TestEvalPrintsTheOutputsOfTrecEval(t *testing.T) {
	dir := filepath.Join(data.Dir(t), "trec_eval")
	open := func(name string) io.Reader { return strings.NewReader(read(t, dir, name)) }
	ours := regexp.MustCompile(`(?m)^(` + strings.Join(trec.Families(), "|") + `)(_[0-9.]+)? *\t.*\n`)
	for _, c := range []struct {
		output, qrels, run, measures string
		options                      trec.Options
	}{
		{"out.test", "qrels.test", "results.test", "official", trec.Options{Level: 1}},
		{"out.test.a", "qrels.test", "results.test", "all_trec", trec.Options{Level: 1}},
		{"out.test.aq", "qrels.test", "results.test", "all_trec", trec.Options{Level: 1, PerTopic: true}},
		{"out.test.aqc", "qrels.test", "results.trunc", "all_trec", trec.Options{Level: 1, PerTopic: true, Complete: true}},
		{"out.test.aqcM", "qrels.test", "results.trunc", "all_trec", trec.Options{Level: 1, PerTopic: true, Complete: true, Depth: 100}},
		{"out.test.aql", "qrels.rel_level", "results.test", "all_trec", trec.Options{Level: 2, PerTopic: true}},
	} {
		qrels, qrelsErr := trec.ReadQrels(open(c.qrels), c.qrels)
		run, runErr := trec.ReadRun(open(c.run), c.run)
		measures, err := trec.Select(c.measures)
		if err := cmp.Or(err, qrelsErr, runErr); err != nil {
			t.Fatal(err)
		}
		c.options.Measures = measures
		want := read(t, dir, c.output)
		if c.measures == "all_trec" {
			want = strings.Join(ours.FindAllString(want, -1), "")
		}
		var got strings.Builder
		if err := trec.Evaluate(&got, qrels, run, c.options); err != nil || got.String() != want {
			t.Errorf("%s: %v, got\n%s", c.output, err, &got)
		}
	}
}
