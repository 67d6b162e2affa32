package compare

import "gonum.org/v1/gonum/mathext"

// pairedT returns the two-sided p-value of Student's t-test on the differences
// between a and b. Fewer than two pairs, or no difference, are no evidence: 1.
func pairedT(a, b []float64) float64 {
	n := float64(len(a))
	var mean, squares float64
	for i := range a {
		mean += (a[i] - b[i]) / n
	}
	if n < 2 || mean == 0 {
		return 1
	}
	for i := range a {
		d := a[i] - b[i] - mean
		squares += d * d
	}
	// The argument is df / (df + t²), written so as to need no variance to divide by.
	return mathext.RegIncBeta((n-1)/2, 0.5, squares/(squares+n*mean*mean))
}
