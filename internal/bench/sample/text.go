package sample

import (
	"bytes"
	"math/rand/v2"
	"runtime"
	"strconv"
	"sync"
	"sync/atomic"
	"unicode"
	"unicode/utf8"
)

// Each piece of a text has a seed of its own, so the bytes do not depend on who writes it.
const pieceSize = 64 << 10

// Text returns size bytes of running text, a paragraph a line. Its vocabulary
// keeps growing, as real text's does, but its words follow no syntax.
func Text(seed uint64, size int) []byte {
	text, words := make([]byte, max(size, 0)), loadWords()
	var next atomic.Int64
	var group sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		group.Go(func() {
			var piece []byte
			for i := int(next.Add(1)) - 1; i*pieceSize < size; i = int(next.Add(1)) - 1 {
				room, r := text[i*pieceSize:min((i+1)*pieceSize, size)], rand.New(rand.NewPCG(seed, uint64(i)))
				for piece = piece[:0]; len(piece) < len(room); {
					piece = words.appendSentence(piece, r)
				}
				// Blanks take the place of the word that does not fit.
				for n := copy(room, piece[:bytes.LastIndexAny(piece[:len(room)], " \n")+1]); n < len(room); n++ {
					room[n] = ' '
				}
				room[len(room)-1] = '\n'
			}
		})
	}
	group.Wait()
	return text
}

var (
	stops  = []string{". ", ". ", ". ", ". ", ". ", ". ", ". ", ".\n", ".\n", ".\n", "? ", "! "}
	pauses = []string{", ", ", ", ", ", ", ", ", ", ", ", "; ", ": "}
	counts = []string{"", "", "", "", "", ",5", ".000", "."}
)

func (w *words) appendSentence(b []byte, r *rand.Rand) []byte {
	for i, n := 0, 4+r.IntN(20); i < n; i++ {
		quoted := r.IntN(80) == 0
		if quoted {
			b = append(b, '"')
		}
		start, capital := len(b), i == 0
		switch kind := r.IntN(1000); {
		case kind < 25:
			b = append(strconv.AppendInt(b, 1+r.Int64N(4<<r.IntN(10)), 10), counts[r.IntN(len(counts))]...)
		case kind < 75:
			b, capital = w.appendName(b, r), true
		case kind < 75+rarePerMille:
			b = w.appendRare(b, r)
		default:
			b, capital = append(b, w.common.draw(r)...), capital || kind >= 950
		}
		if capital {
			b = capitalize(b, start)
		}
		if quoted {
			b = append(b, '"')
		}
		switch {
		case i == n-1:
			b = append(b, stops[r.IntN(len(stops))]...)
		case r.IntN(14) == 0:
			b = append(b, pauses[r.IntN(len(pauses))]...)
		default:
			b = append(b, ' ')
		}
	}
	return b
}

// capitalize raises the first letter of b[start:], which may change its size.
func capitalize(b []byte, start int) []byte {
	var room [64]byte
	first, size := utf8.DecodeRune(b[start:])
	rest := append(room[:0], b[start+size:]...)
	return append(utf8.AppendRune(b[:start], unicode.TurkishCase.ToUpper(first)), rest...)
}
