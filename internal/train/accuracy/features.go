package accuracy

import (
	"slices"
	"strings"
)

// FeatureTally counts Name=Value pairs. The zero value is ready to use.
type FeatureTally struct{ Gold, Given, Right int }

// Add scores one token's features, if it counts.
func (t *FeatureTally) Add(gold Token, features string) {
	if !gold.Counts() {
		return
	}
	want, got := pairs(gold.Feats), pairs(features)
	t.Gold, t.Given = t.Gold+len(want), t.Given+len(got)
	for _, pair := range got {
		if slices.Contains(want, pair) {
			t.Right++
		}
	}
}

func pairs(features string) []string {
	return slices.DeleteFunc(strings.Split(features, "|"), func(pair string) bool { return pair == "" || pair == "_" })
}

// F1 returns the micro-averaged F1, as a percentage.
func (t *FeatureTally) F1() float64 { return 200 * float64(t.Right) / float64(max(t.Gold+t.Given, 1)) }
