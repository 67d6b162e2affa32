package sample

import (
	"math/rand/v2"
	"slices"
)

// Strings returns count strings of random bytes from letters, with lengths from least to most.
func Strings(r *rand.Rand, letters string, count, least, most int) []string {
	all, b := make([]string, count), make([]byte, most)
	for i := range all {
		n := least + r.IntN(most-least+1)
		for j := range n {
			b[j] = letters[r.IntN(len(letters))]
		}
		all[i] = string(b[:n])
	}
	return all
}

var turkishLetters = []rune("abcçdefgğhıijklmnoöprsştuüvyz")

// Mistype makes random insertions, deletions and substitutions in a word.
func Mistype(r *rand.Rand, word string, edits int) string {
	w := []rune(word)
	for range edits {
		letter := turkishLetters[r.IntN(len(turkishLetters))]
		switch at, kind := r.IntN(len(w)+1), r.IntN(3); {
		case kind == 0 || at == len(w):
			w = slices.Insert(w, at, letter)
		case kind == 1 && len(w) > 1:
			w = slices.Delete(w, at, at+1)
		default:
			w[at] = letter
		}
	}
	return string(w)
}
