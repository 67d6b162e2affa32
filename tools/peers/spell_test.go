package peers

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/govde-nlp/govde/tools/internal/data"
)

// BenchmarkSpell times whole processes on the synthetic misspellings: govde on all,
// and Hunspell, which is slow, on the first 400.
// Hunspell's start-up is measured on no input and taken off; govde's is not.
func BenchmarkSpell(b *testing.B) {
	if _, err := exec.LookPath("hunspell"); err != nil {
		b.Skip("needs hunspell and hunspell-tr")
	}
	var words []string
	for line := range strings.Lines(string(must(data.Read(data.Dir(b), "typos/synthetic.tsv"))(b))) {
		if typed, meant, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t"); meant != "" && typed != meant {
			words = append(words, typed)
		}
	}
	run := func(words []string, name string, args ...string) float64 {
		cmd := exec.Command(name, args...)
		cmd.Stdin = strings.NewReader(strings.Join(words, "\n") + "\n")
		return seconds(func() {
			if out := must(cmd.Output())(b); strings.Count(string(out), "\n") < len(words) {
				b.Fatalf("%s answers only %q", name, out)
			}
		})
	}
	hunspell := []string{"-a", "-i", "utf-8", "-d", "tr_TR"}
	few := words[:min(400, len(words))]
	peer := float64(len(few)) / (run(few, "hunspell", hunspell...) - run(nil, "hunspell", hunspell...))
	ours := float64(len(words)) / run(words, command(b), "spell", "--words", "--threads", "1")
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ours, "words/s")
	b.ReportMetric(peer, "hunspell-words/s")
	b.ReportMetric(ours/peer, "x-hunspell")
}
