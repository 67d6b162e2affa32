//go:build !noasm

package rank

import "golang.org/x/sys/cpu"

//go:generate go run -C ../../../tools ./asm -pkg rank -out $PWD/kernels_amd64.s -stubs $PWD/kernels_amd64.go

// weighVectors weighs the first features, and returns how many. The second half
// of weights is scratch space.
func (m *Model) weighVectors(weights []int32, features []Pair) int {
	n := len(features) &^ 7
	if n == 0 || !cpu.X86.HasAVX2 {
		return 0
	}
	weighAVX2(&weights[0], &weights[len(features)], &features[0].a, n, &m.pilots[0], uint32(len(m.pilots)), &m.slots[0], uint32(len(m.slots)))
	return n
}
