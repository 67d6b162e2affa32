package train

import (
	"math"

	"gonum.org/v1/gonum/optimize"
)

// A problem is a log-linear choice among candidates. A candidate's score is a sum
// of stored weights, which are what the model keeps. Each of those is a fixed number
// plus a weighted sum of parameters, which are what is learned.
type problem struct {
	variance []float64 // by parameter: of its Gaussian prior around zero
	stored   []storedWeight
	examples []example
}

type storedWeight struct {
	fixed float64
	terms []term
}

type term struct {
	parameter int32
	value     float64
}

// Grades of a candidate.
const (
	wrong     = iota
	lemmaOnly // the right lemma, but another candidate has it with a better analysis
	right
)

type candidate struct {
	stored []int32
	fixed  float64
	grade  uint8
}

type example struct {
	candidates []candidate
	weight     float64
}

// analysisWeight is how much the analysis counts beside the lemma.
const analysisWeight = 0.5

func (a *storedWeight) value(parameters []float64) float64 {
	v := a.fixed
	for _, t := range a.terms {
		v += t.value * parameters[t.parameter]
	}
	return v
}

// loss returns the negative log-likelihood, and writes its gradient.
func (p *problem) loss(parameters, gradient []float64) float64 {
	values, slopes := make([]float64, len(p.stored)), make([]float64, len(p.stored))
	for i := range p.stored {
		values[i] = p.stored[i].value(parameters)
	}
	var loss float64
	var odds []float64
	for _, e := range p.examples {
		odds = odds[:0]
		top := math.Inf(-1)
		for _, c := range e.candidates {
			score := c.fixed
			for _, a := range c.stored {
				score += values[a]
			}
			odds, top = append(odds, score), max(top, score)
		}
		var atLeast [right + 1]float64 // the mass of the candidates of each grade or better
		for i, c := range e.candidates {
			odds[i] = math.Exp(max(odds[i]-top, -200))
			for grade := range c.grade + 1 {
				atLeast[grade] += odds[i]
			}
		}
		shares := [right + 1]float64{1, analysisWeight - 1, -analysisWeight}
		for grade, share := range shares {
			loss += e.weight * share * math.Log(atLeast[grade])
		}
		for i, c := range e.candidates {
			var slope float64
			for grade := range c.grade + 1 {
				slope += e.weight * shares[grade] * odds[i] / atLeast[grade]
			}
			for _, a := range c.stored {
				slopes[a] += slope
			}
		}
	}
	for i, v := range parameters {
		loss += v * v / (2 * p.variance[i])
		gradient[i] = v / p.variance[i]
	}
	for i := range p.stored {
		for _, t := range p.stored[i].terms {
			gradient[t.parameter] += slopes[i] * t.value
		}
	}
	return loss
}

// solve returns the parameters of least loss. It uses no random numbers.
func (p *problem) solve() []float64 {
	n := len(p.variance)
	parameters, gradient := make([]float64, n), make([]float64, n)
	if n == 0 {
		return nil
	}
	// Common parameters have far more curvature than rare ones. Searching in
	// units that even this out takes a tenth of the iterations.
	uses, unit := make([]float64, len(p.stored)), make([]float64, n)
	for _, e := range p.examples {
		for _, c := range e.candidates {
			for _, a := range c.stored {
				uses[a] += e.weight * 0.02 / float64(len(e.candidates))
			}
		}
	}
	for i := range p.stored {
		for _, t := range p.stored[i].terms {
			unit[t.parameter] += uses[i] * t.value * t.value
		}
	}
	for i := range unit {
		unit[i] = 1 / math.Sqrt(unit[i]+1/p.variance[i])
	}
	set := func(x []float64) {
		for i := range x {
			parameters[i] = x[i] * unit[i]
		}
	}
	// The search asks for the gradient at the point that it has just evaluated.
	// An error only means that it could not go further, and comes with the best point.
	result, _ := optimize.Minimize(optimize.Problem{
		Func: func(x []float64) float64 {
			set(x)
			return p.loss(parameters, gradient)
		},
		Grad: func(dst, _ []float64) {
			for i := range dst {
				dst[i] = gradient[i] * unit[i]
			}
		},
	}, make([]float64, n), &optimize.Settings{MajorIterations: 80}, &optimize.LBFGS{Store: 8})
	if result != nil {
		set(result.X)
	}
	return parameters
}
