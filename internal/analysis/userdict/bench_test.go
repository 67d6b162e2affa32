package userdict

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/govde-nlp/govde/internal/bench/sample"
)

// BenchmarkBuild is for profiling.
func BenchmarkBuild(b *testing.B) {
	r := rand.New(rand.NewPCG(1, 1))
	source := strings.Join(sample.Strings(r, "aabcdeeiiklmnoprstuyz", 10_000, 5, 12), "\n")
	for b.Loop() {
		build(b, source, false)
	}
}
