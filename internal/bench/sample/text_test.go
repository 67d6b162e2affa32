package sample

import (
	"bytes"
	"runtime"
	"testing"
	"unicode/utf8"
)

func TestTextDependsOnTheSeedAlone(t *testing.T) {
	for _, size := range []int{0, 1, 7, pieceSize, 3*pieceSize + 5} {
		text := Text(1, size)
		before := runtime.GOMAXPROCS(1)
		again := Text(1, size)
		runtime.GOMAXPROCS(before)
		if len(text) != size || !utf8.Valid(text) || !bytes.Equal(text, again) {
			t.Errorf("size %d: got %d bytes, valid %t, the same on one core %t", size, len(text), utf8.Valid(text), bytes.Equal(text, again))
		}
	}
	if bytes.Equal(Text(1, 100), Text(2, 100)) {
		t.Error("two seeds give the same text")
	}
}

func TestVocabularyKeepsGrowing(t *testing.T) {
	words, seen, half := bytes.Fields(Text(1, 1<<20)), map[string]bool{}, 0
	for i, word := range words {
		if seen[string(word)] = true; i == len(words)/2 {
			half = len(seen)
		}
	}
	if growth := float64(len(seen)) / float64(half); growth < 1.5 || growth > 1.9 {
		t.Errorf("twice the text has %.2f times the vocabulary", growth)
	}
}
