package inflect

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/govde-nlp/govde/internal/lang/grammar"
)

var (
	lastNumber = regexp.MustCompile(`([0-9]+(?:[.,:][0-9]+)*)[^\pL0-9]*$`)
	thousands  = regexp.MustCompile(`^[1-9][0-9]{0,2}(\.[0-9]{3})+$`)
	noFraction = regexp.MustCompile(`(,0+|[.:]00)+$`) // 14.00 is said as 14
	ordinal    = regexp.MustCompile(`^[0-9]+\.$`)
	letterRun  = regexp.MustCompile(`(\pL+)\PL*$`)
)

func isOrdinal(word string) bool { return ordinal.MatchString(word) }

// isSaid reports whether a character can be read aloud.
func (r *rules) isSaid(c rune) bool {
	return unicode.IsLetter(c) || unicode.IsDigit(c) || r.signs[string(c)] != ""
}

// sayNumber returns the last word that is said of a word that ends in a number or has a sign, or "".
func (r *rules) sayNumber(word string) string {
	first, _ := utf8.DecodeRuneInString(word)
	last, _ := utf8.DecodeLastRuneInString(word)
	found := lastNumber.FindStringSubmatch(word)
	if found == nil {
		return r.signs[string(last)]
	}
	digits := noFraction.ReplaceAllString(found[1], "")
	if thousands.MatchString(digits) {
		digits = strings.ReplaceAll(digits, ".", "")
	}
	digits = digits[strings.LastIndexAny(digits, ".,:")+1:]
	return cmp.Or(r.signs[string(last)], r.signs[string(first)], r.sayDigits(digits))
}

func (r *rules) sayDigits(digits string) string {
	significant := strings.TrimRight(digits, "0")
	if significant == "" {
		return r.numbers["0"]
	}
	for zeros := len(digits) - len(significant); zeros > 0; zeros-- {
		if word := r.zeros[zeros]; word != "" {
			return word
		}
	}
	return r.numbers[digits[len(significant)-1:]]
}

// lastLetters returns the last run of letters in a word: the Ş of A.Ş.
func lastLetters(word string) string {
	if found := letterRun.FindStringSubmatch(word); found != nil {
		return found[1]
	}
	return ""
}

// isSpelledOut reports whether a word that was written in capitals is read letter by letter.
func (in *Inflector) isSpelledOut(word string) bool {
	const longest = 5 // a longer one is a name that is merely in capitals
	letters := []rune(unaccented(word))
	if len(letters) <= 2 {
		return true
	}
	end := string(letters[len(letters)-2:])
	return len(letters) <= longest && in.grammar.Syllables(end) == 0 && !slices.Contains(in.rules.clusters, end)
}

// sayName respells a foreign name as it is said, as far as that is known.
func (in *Inflector) sayName(word string) string {
	if said := in.rules.names[word]; said != "" {
		return said
	}
	word = unaccented(word)
	last, size := utf8.DecodeLastRuneInString(word)
	rest := word[:len(word)-size]
	before, _ := utf8.DecodeLastRuneInString(rest)
	if vowel := in.rules.finals[string(last)]; vowel != "" && !in.grammar.IsVowel(before) {
		return rest + vowel
	}
	return word
}

// letterSound returns the sound of the name of a word's last letter.
func (in *Inflector) letterSound(word string) grammar.Sound {
	last, _ := utf8.DecodeLastRuneInString(unaccented(word))
	return in.grammar.SoundOf(cmp.Or(in.rules.letters[string(last)], string(last)), false)
}

// unaccented takes the accents off a word in lower case, but for those of Turkish letters.
func unaccented(word string) string {
	return strings.Map(func(r rune) rune {
		if r <= unicode.MaxASCII || strings.ContainsRune("çğöşü", r) {
			return r
		}
		plain, _ := utf8.DecodeRuneInString(norm.NFD.String(string(r)))
		return plain
	}, word)
}
