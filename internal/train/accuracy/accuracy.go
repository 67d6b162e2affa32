// Package accuracy compares lemmas with a treebank's. A multiword token counts
// once, with its first word; only tokens with a letter count; and both sides
// are compared in Turkish lower case, without circumflexes.
package accuracy

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/govde-nlp/govde/internal/format/conllu"
	"github.com/govde-nlp/govde/internal/text"
)

// Token is a surface token with its gold labels.
type Token struct {
	Form, Lemma, UPOS, Feats string

	// Root marks a treebank that takes every derivation off: a longer headword
	// on the same root is not wrong.
	Root bool
}

// Counts reports whether the token is scored.
func (t Token) Counts() bool { return strings.ContainsFunc(t.Form, unicode.IsLetter) }

var circumflexes = strings.NewReplacer("â", "a", "î", "i", "û", "u")

// Fold returns a lemma as it is compared.
func Fold(lemma string) string {
	return circumflexes.Replace(string(text.AppendLower(nil, []byte(lemma))))
}

// ReadCoNLLU returns a treebank's sentences.
func ReadCoNLLU(r io.Reader) ([][]Token, error) {
	var sentences [][]Token
	for s, err := range conllu.Read(r) {
		if err != nil {
			return nil, err
		}
		var tokens []Token
		for _, t := range s.Tokens {
			w := t.Words[0]
			tokens = append(tokens, Token{Form: t.Form, Lemma: w.Lemma, UPOS: w.UPOS, Feats: w.Feats})
		}
		if tokens != nil {
			sentences = append(sentences, tokens)
		}
	}
	return sentences, nil
}

// Mistake is a form with the lemma that it got and the one that it should have.
type Mistake struct{ Form, Got, Want string }

// Tally counts right and wrong answers. The zero value is ready to use.
type Tally struct {
	Tokens, Lemmas, POS int
	Mistakes            map[Mistake]int
}

// Add scores one token, if it counts.
func (t *Tally) Add(gold Token, lemma, pos string) {
	if !gold.Counts() {
		return
	}
	t.Tokens++
	if pos == gold.UPOS {
		t.POS++
	}
	if m := (Mistake{Fold(gold.Form), Fold(lemma), Fold(gold.Lemma)}); m.Got == m.Want {
		t.Lemmas++
	} else {
		if t.Mistakes == nil {
			t.Mistakes = map[Mistake]int{}
		}
		t.Mistakes[m]++
	}
}

// Percent returns n as a share of the tokens.
func (t *Tally) Percent(n int) float64 { return 100 * float64(n) / float64(max(t.Tokens, 1)) }

// Commonest returns up to n mistakes, the most frequent first.
func (t *Tally) Commonest(n int) []Mistake {
	all := slices.SortedFunc(maps.Keys(t.Mistakes), func(a, b Mistake) int {
		return cmp.Or(t.Mistakes[b]-t.Mistakes[a], strings.Compare(a.Form, b.Form), strings.Compare(a.Got, b.Got), strings.Compare(a.Want, b.Want))
	})
	return all[:min(n, len(all))]
}

// Report lists up to n mistakes, one a line.
func (t *Tally) Report(n int) string {
	var b strings.Builder
	for _, m := range t.Commonest(n) {
		fmt.Fprintf(&b, "    %3d %s: %s, not %s\n", t.Mistakes[m], m.Form, m.Want, m.Got)
	}
	return b.String()
}

var toASCII = strings.NewReplacer("ç", "c", "ğ", "g", "ı", "i", "ö", "o", "ş", "s", "ü", "u", "Ç", "C", "Ğ", "G", "İ", "I", "Ö", "O", "Ş", "S", "Ü", "U")

// InASCII returns the sentences as typed without Turkish letters, with the same labels.
func InASCII(sentences [][]Token) [][]Token {
	typed := make([][]Token, len(sentences))
	for i, s := range sentences {
		typed[i] = slices.Clone(s)
		for j := range s {
			typed[i][j].Form = toASCII.Replace(s[j].Form)
		}
	}
	return typed
}
