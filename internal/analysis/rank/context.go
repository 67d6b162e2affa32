package rank

import (
	"github.com/govde-nlp/govde/internal/text"
)

// NeighbourInfo is what a token tells its neighbours. It comes from the token's best
// reading by itself, so that each token is decided on its own, in any order.
// The zero value stands for no token.
//
//kernel:export
type NeighbourInfo struct {
	Key   uint32
	Class uint16
	Shape Shape
	Flags Flags
}

// NeighbourInfo returns what a word tells its neighbours.
func (w *Word) NeighbourInfo() NeighbourInfo {
	return NeighbourInfo{w.Options[0].Key, w.Options[0].Class, w.Shape, w.Options[0].Flags}
}

// Window describes a token and the two on either side.
type Window [2*Own + 1]NeighbourInfo

// Own is the token's own place in a Window.
//
//kernel:export
const Own = 2

// Ends reports whether a token ends a sentence. Those after it see it as they
// would the start of a line, and it hides them from those before it.
func Ends(token []byte) bool {
	switch string(token) {
	case ".", "!", "?", "...", "…":
		return true
	}
	return false
}

// Fill fills the window of token i. token describes a token, and says whether it
// Ends. Fill reports whether there is any neighbour.
func (w *Window) Fill(spans []text.Span, i int, token func(i int) (info NeighbourInfo, ends bool)) bool {
	*w = Window{}
	w[Own], _ = token(i)
	own, found := spans[i], false
	for j := i - 1; j >= max(i-Own, 0) && spans[j].Kind != text.Newline && own.Start-spans[j].Start <= text.Reach; j-- {
		info, ends := token(j)
		if ends {
			break
		}
		w[Own+j-i], found = info, true
	}
	for j := i + 1; j <= i+Own && j < len(spans) && spans[j].Kind != text.Newline && spans[j].End-own.End <= text.Reach; j++ {
		info, ends := token(j)
		w[Own+j-i], found = info, true
		if ends {
			break
		}
	}
	return found
}

// ScoreInContext returns the option's score, given weights that start with those of
// its features in a window.
func (o *Option) ScoreInContext(weights []int32) int32 { return sumContext(weights) - int32(o.Deficit) }
