package train

import (
	"math"
	"math/rand/v2"
	"testing"
)

// randomProblem has stored weights that share parameters, and candidates of every grade.
func randomProblem(r *rand.Rand) *problem {
	const parameters, stored, examples = 12, 20, 30
	p := new(problem)
	for range parameters {
		p.variance = append(p.variance, 0.2+r.Float64())
	}
	for range stored {
		terms := []term{{r.Int32N(parameters), 1}, {r.Int32N(parameters), r.NormFloat64()}}
		p.stored = append(p.stored, storedWeight{r.NormFloat64(), terms})
	}
	for range examples {
		e := example{weight: 3 * r.Float64()}
		for _, grade := range []uint8{right, uint8(r.IntN(right + 1)), wrong} {
			e.candidates = append(e.candidates, candidate{[]int32{r.Int32N(stored), r.Int32N(stored)}, r.NormFloat64(), grade})
		}
		p.examples = append(p.examples, e)
	}
	return p
}

func TestGradientIsTheSlopeOfTheLoss(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	p := randomProblem(r)
	at, gradient, ignored := make([]float64, len(p.variance)), make([]float64, len(p.variance)), make([]float64, len(p.variance))
	for i := range at {
		at[i] = r.NormFloat64()
	}
	p.loss(at, gradient)
	for i, centre := range at {
		const step = 1e-5
		at[i] = centre + step
		above := p.loss(at, ignored)
		at[i] = centre - step
		below := p.loss(at, ignored)
		at[i] = centre
		if slope := (above - below) / (2 * step); math.Abs(slope-gradient[i]) > 1e-5 {
			t.Errorf("parameter %d: the gradient is %g, and the loss changes by %g", i, gradient[i], slope)
		}
	}
}

// With a loose prior, a candidate that is right three times in four ends up three
// times as likely as the other.
func TestSolutionHasTheOddsOfTheExamples(t *testing.T) {
	p := &problem{variance: []float64{1e6}, stored: []storedWeight{{terms: []term{{0, 1}}}}}
	p.examples = []example{
		{[]candidate{{stored: []int32{0}, grade: right}, {grade: wrong}}, 3},
		{[]candidate{{stored: []int32{0}, grade: wrong}, {grade: right}}, 1},
	}
	if odds := math.Exp(p.solve()[0]); math.Abs(odds-3) > 0.01 {
		t.Errorf("the odds are %g, want 3", odds)
	}
}
