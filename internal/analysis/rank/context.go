package rank

import (
	"github.com/govde-nlp/govde/internal/text"
)

// NeighbourInfo is what a token tells its neighbours. It comes from the token's best
// reading by itself, so that each token is decided on its own, in any order.
// The zero NeighbourInfo stands for no token.
type NeighbourInfo struct {
	Key   uint32
	Class uint16
	Shape Shape
	Flags Flags
}

// NeighbourInfo returns a word's info.
func (w *Word) NeighbourInfo() NeighbourInfo {
	return NeighbourInfo{w.Options[0].Key, w.Options[0].Class, w.Shape, w.Options[0].Flags}
}

// Window holds the info of a token and of two on either side.
type Window [5]NeighbourInfo

// Own is the token's own place in a Window.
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

// Fill fills the window of token i. token gives a token's info and whether it
// Ends. It reports whether there is any neighbour.
func (w *Window) Fill(spans []text.Span, i int, token func(i int) (info NeighbourInfo, ends bool)) bool {
	*w = Window{}
	w[Own], _ = token(i)
	own, any := spans[i], false
	for j := i - 1; j >= max(i-Own, 0) && spans[j].Kind != text.Newline && own.Start-spans[j].Start <= text.Reach; j-- {
		info, ends := token(j)
		if ends {
			break
		}
		w[Own+j-i], any = info, true
	}
	for j := i + 1; j <= i+Own && j < len(spans) && spans[j].Kind != text.Newline && spans[j].End-own.End <= text.Reach; j++ {
		info, ends := token(j)
		if w[Own+j-i], any = info, true; ends {
			break
		}
	}
	return any
}

// ContextFeatures is how many features an option has in a window.
const ContextFeatures = 14

// firstContextTemplate numbers them, in the order of AppendFeatures.
const firstContextTemplate Template = 64

// AppendFeatures appends the context features of an option. A feature pairs
// something about the option with something about the window.
func (w *Window) AppendFeatures(f []Pair, o *Option) []Pair {
	class, root := uint32(o.Class), o.Key+uint32(o.POS)
	farLeft, left, right, farRight := uint32(w[0].Class), uint32(w[1].Class), uint32(w[3].Class), uint32(w[4].Class)
	shapes := uint32(w[Own].Shape) | uint32(w[1].Shape)<<2 | uint32(w[3].Shape)<<4 | bit(left == 0)<<6 | bit(farLeft == 0)<<7
	const t = firstContextTemplate
	return append(f,
		t.pair(class, left), (t+1).pair(class, right), (t+2).pair(class, w[1].Key), (t+3).pair(class, w[3].Key),
		(t+4).pair(root, left), (t+5).pair(root, right), (t+6).pair(o.Key, w[1].Key), (t+7).pair(o.Key, w[3].Key),
		(t+8).pair(class, left<<16|right), (t+9).pair(class, right<<16|farRight), (t+10).pair(class, farLeft<<16|left),
		(t+11).pair(uint32(o.POS)|uint32(o.Flags)<<8, shapes),
		(t+12).pair(uint32(o.Flags), bit((w[0].Flags|w[1].Flags|w[3].Flags|w[4].Flags)&ASCII != 0)),
		(t+13).pair(uint32(o.Deficit)/(Unit/2), bit(o.Key == w[Own].Key)))
}

// ContextHalves returns the two things that an option's feature i looks at.
func ContextHalves(i int, p Pair) [2]uint32 {
	return [2]uint32{p.a - (firstContextTemplate+Template(i)).pair(0, 0).a, p.b}
}

// ContextFeature is the reverse of ContextHalves, hashed.
func ContextFeature(i int, halves [2]uint32) Feature {
	return (firstContextTemplate + Template(i)).Of(halves[0], halves[1])
}
