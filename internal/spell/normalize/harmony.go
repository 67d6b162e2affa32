package normalize

import (
	"strings"
	"unicode/utf8"
)

const (
	backVowels = "aıou"
	voiceless  = "çfhkpsşt"
)

// harmonize puts diacritics on suffixes or a clitic, after a word with that last
// vowel. An a or an e among them says more, since a name need not sound as it is spelled.
func (a *alphabet) harmonize(key string, vowel rune) string {
	letters := make([]rune, len(key))
	for i := range letters {
		letters[i] = a.runes[key[i]]
	}
	back := strings.ContainsRune(backVowels, vowel)
	if i := strings.IndexAny(string(letters), "ae"); i >= 0 {
		back = string(letters)[i] == 'a'
	}
	out := []byte(key)
	for i, r := range letters {
		before := string(letters[max(i-2, 0):i])
		var marked bool
		switch r {
		case 'i', 'ı':
			relative := before == "ak" || before == "nk" // Ankara'daki
			back = back && !relative
			marked = back == (r == 'i')
		case 'u':
			marked = !back
		case 'g':
			marked = i > 0
		case 's':
			marked = i > 2 && letters[i-2] == 'm' && a.isVowel(key[i-1]) && strings.ContainsRune("yae", letters[i-3])
		}
		if marked {
			out[i] = a.twin(key[i])
		}
	}
	return string(out)
}

// spokenVowel returns the vowel that suffixes follow after a number or after
// initials, which is that of their name read aloud.
func (n *Normalizer) spokenVowel(stem string) rune {
	accusative, err := n.inflector.Inflect(stem, []string{"Acc"})
	if err != nil {
		return 0
	}
	vowel, _ := utf8.DecodeLastRuneInString(accusative)
	return vowel
}

// agree returns a clitic in harmony with the word before it: mi after var is mı.
// It reports false if that takes more than diacritics.
func (n *Normalizer) agree(clitic, host string) (_ string, ok bool) {
	vowel := n.lastVowel(host)
	agreeing := n.harmonize(clitic, vowel)
	first := n.runes[agreeing[1]]
	if n.runes[agreeing[0]] == 'k' {
		return clitic, true
	}
	sameSide := strings.ContainsRune(backVowels, first) == strings.ContainsRune(backVowels, vowel)
	const rounded = "oöuü"
	sameLips := first == 'a' || first == 'e' || strings.ContainsRune(rounded, first) == strings.ContainsRune(rounded, vowel)
	return agreeing, sameSide && sameLips
}
