package rank

import "github.com/govde-nlp/govde/internal/lang/automaton"

// AppendRest appends bytes that are equal for two matches only if Rest is.
func (r *Reader) AppendRest(dst []byte, m *Match) []byte {
	key := r.key
	applySpelling(r.Image, key[:], m.Spelling)
	dst = append(dst, byte(bit(r.apostrophe > 0)|bit(m.Spelling != 0)<<1), byte(r.limit-int(m.Length)))
	return append(dst, key[m.Length:r.n]...)
}

// Rest returns the letters after the stem of one of the current word's matches,
// as the grammar spells them, on either side of the apostrophe. Without one they
// are all before it.
func (r *Reader) Rest(m *Match) (before, after string, apostrophe bool) {
	key := r.key
	applySpelling(r.Image, key[:], m.Spelling)
	spell := func(letters []uint8) string {
		runes := make([]rune, len(letters))
		for i, letter := range letters {
			runes[i] = rune(r.Image.Letters[letter&automaton.LetterMask].Rune)
		}
		return string(runes)
	}
	return spell(key[m.Length:r.limit]), spell(key[r.limit:r.n]), r.apostrophe > 0
}
