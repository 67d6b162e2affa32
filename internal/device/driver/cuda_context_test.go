package driver

import (
	"os"
	"testing"
)

// This needs no card, unlike the rest of the CUDA back end.
func TestPTXParams(t *testing.T) {
	ptx, err := os.ReadFile("testdata/probe.ptx")
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]int{"nothing": 0, "position": 1, "histogram": 3, "affine": 5} {
		if got := ptxParams(string(ptx), name); got != want {
			t.Errorf("%s has %d parameters, want %d", name, got, want)
		}
	}
}
