package peers

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/govde-nlp/govde/internal/bench/sample"
)

// BenchmarkDictionary times whole processes with and without a dictionary of
// invented compounds.
func BenchmarkDictionary(b *testing.B) {
	corpus, _ := speedCorpus(b)
	bin, dir, r := command(b), b.TempDir(), rand.New(rand.NewPCG(1, 1))
	write := func(name string, data []byte) string {
		must(0, os.WriteFile(filepath.Join(dir, name), data, 0o644))(b)
		return filepath.Join(dir, name)
	}
	words := func(n int) []byte {
		var list strings.Builder
		for seen := map[string]bool{}; len(seen) < n; {
			if w := sample.Word(r) + sample.Word(r); !seen[w] && len(w) < 16 && !strings.ContainsAny(w, "'.") {
				seen[w] = true
				list.WriteString(w + "\n")
			}
		}
		return []byte(list.String())
	}
	news, one, small, image := write("news", corpus), write("one", []byte("ev")), write("small", words(10_000)), filepath.Join(dir, "image")
	run := func(args ...string) float64 {
		return seconds(func() { must(0, exec.Command(bin, args...).Run())(b) })
	}
	building := run("dict", "build", "--out", image, write("large", words(1_000_000)))
	var adds, opens, costs []float64
	for b.Loop() {
		bare := run("lemma", one)
		adds, opens = append(adds, run("lemma", one, "--dict", small)-bare), append(opens, run("lemma", one, "--dict", image)-bare)
		costs = append(costs, (run("lemma", "--threads=1", news, "--dict", small)-adds[len(adds)-1])/run("lemma", "--threads=1", news))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(1e3*median(adds), "ms-10k-words")
	b.ReportMetric(median(costs), "x-time-10k-words")
	b.ReportMetric(1e3*median(opens), "ms-1M-image")
	b.ReportMetric(building, "s-1M-build")
}
