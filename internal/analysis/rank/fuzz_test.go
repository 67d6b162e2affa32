package rank

import (
	"slices"
	"testing"

	"github.com/govde-nlp/govde/internal/sys/flat"
)

// The assembly weighs eight features at a time, so one alone goes through the Go.
func FuzzWeigh(f *testing.F) {
	f.Add([]byte("Eight features are weighed at once, and those that are left over one by one."), uint8(3), int32(-70))
	f.Add(slices.Repeat([]byte{0xff, 0, 0x80, 1, 0}, 60), uint8(0), int32(1<<20))
	f.Fuzz(func(t *testing.T, data []byte, step uint8, weight int32) {
		features := make([]Pair, len(data)/8)
		copy(flat.Bytes(features), data)
		weights := map[Feature]int32{}
		for i := 0; i < len(features); i += 1 + int(step) {
			weights[features[i].Feature()] = weight * int32(i+1)
		}
		file, err := PackModel(weights)
		if err != nil {
			t.Fatal(err)
		}
		m, err := OpenModel(file)
		if err != nil {
			t.Fatal(err)
		}
		for i, got := range m.Weigh(nil, features) {
			if want := m.Weigh(nil, features[i:i+1])[0]; got != want {
				t.Fatalf("feature %d weighs %d among others, and %d alone", i, got, want)
			}
			if want := weights[features[i].Feature()]; want != 0 && got != max(-maxWeight, min(want, maxWeight)) {
				t.Fatalf("feature %d weighs %d, want %d", i, got, want)
			}
		}
	})
}
