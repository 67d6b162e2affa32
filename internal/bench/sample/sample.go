// Package sample makes seeded Turkish text from the project's own word
// frequencies, for benchmarks and tests.
package sample

import (
	"math"
	"math/rand/v2"
	"sort"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/govde-nlp/govde/internal/lang/turkish"
)

// vocabulary returns the forms, and the running total of their shares of text.
var vocabulary = sync.OnceValues(func() (forms []string, totals []float64) {
	total := 0.0
	for form, rarity := range turkish.Forms() {
		total += math.Pow(10, -float64(rarity)/100)
		forms, totals = append(forms, form), append(totals, total)
	}
	return forms, totals
})

// Word draws a form, as often as it occurs in text.
func Word(r *rand.Rand) string {
	forms, totals := vocabulary()
	return forms[sort.SearchFloat64s(totals, r.Float64()*totals[len(totals)-1])]
}

var (
	oddities = strings.Fields("1987'de 3,5 14:30'da %20 ₺ T.C. e-posta www.ornek.com'da ad@ornek.com O'Brien'ın Москва 東京 😀 é " +
		"\xff \xc3 a\xe2\x80 c\u0327ay kitap\u00adlar i\u0307zmir ' '' Ankara' ’ya x'y'z \" \\ \x00 IŞIK Intel'in IBM I " +
		"ýþýklarý Ankara'nýn Þórður NÃO ﬁlmler muvaffakiyetsizleştiricileştiriveremeyebileceklerimizdenmişsinizcesine 1.000.000.000.000.000.000.000'a")
	endings = strings.Fields("'ya 'de ’nin 'ları ’IN 'xyz lar ler de ki nin mış ydı")
	marks   = []string{",", ".", "!", " -", " (", ")", "…", "\r"}
	toASCII = strings.NewReplacer("ç", "c", "ğ", "g", "ı", "i", "ö", "o", "ş", "s", "ü", "u")
)

// Messy returns lines of words as people and broken programs write them.
func Messy(seed uint64, lines int) string {
	r := rand.New(rand.NewPCG(seed, 0))
	forms, _ := vocabulary()
	var b strings.Builder
	for range lines {
		for range r.IntN(25) {
			word := Word(r)
			if r.IntN(2) == 0 {
				word = forms[r.IntN(len(forms))]
			}
			switch r.IntN(16) {
			case 0:
				word = oddities[r.IntN(len(oddities))]
			case 1, 2:
				word += endings[r.IntN(len(endings))]
			case 3:
				word = toASCII.Replace(word)
			case 4:
				word = Word(r) + word
			case 5:
				word += marks[r.IntN(len(marks))]
			case 6:
				word = strconv.Itoa(r.IntN(3000)) + endings[r.IntN(len(endings))]
			}
			switch letters := []rune(word); r.IntN(12) {
			case 0:
				word = strings.ToUpperSpecial(unicode.TurkishCase, word)
			case 1:
				word = strings.ToUpper(word)
			case 2, 3:
				word = string(unicode.TurkishCase.ToUpper(letters[0])) + string(letters[1:])
			}
			b.WriteString(word + " ")
		}
		b.WriteByte('\n')
	}
	return b.String()
}
