//go:build !amd64 || noasm

package rank

func (*Model) weighVectors([]int32, []Pair) int { return 0 }
