package govde_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/govde-nlp/govde"
)

func ExampleNormalizer() {
	n, _ := govde.NewNormalizer()
	fmt.Println(n.Normalize("Slm, yarin gelicem. Herşey coook guzel 🙂"))
	// Output: Selam, yarın geleceğim. Her şey çok güzel 🙂
}

func TestNormalizeAddsNoLineToALongText(t *testing.T) {
	n, err := govde.NewNormalizer()
	if err != nil {
		t.Fatal(err)
	}
	if got := n.Normalize(strings.Repeat("cok guzel ", 20_000)); got != strings.Repeat("çok güzel ", 20_000) {
		t.Errorf("the text ends in %q", got[len(got)-30:])
	}
}
