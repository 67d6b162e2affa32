package phrase

import (
	"strings"
	"sync"

	"github.com/govde-nlp/govde/internal/lang/lexicon"
	"github.com/govde-nlp/govde/internal/lang/turkish"
)

// infinitive is a line of infinitives.txt.
type infinitive struct{ suffix, afterVowels string }

var infinitives = sync.OnceValues(func() (forms []infinitive, allVowels string) {
	for _, f := range lexicon.Lines(turkish.Infinitives) {
		forms = append(forms, infinitive{f[0], f[1]})
		allVowels += f[1]
	}
	return forms, allVowels
})

// CutInfinitive returns a verb without its infinitive suffix, and whether it had
// the form that its last vowel asks for.
func CutInfinitive(word string) (root string, ok bool) {
	forms, allVowels := infinitives()
	for _, form := range forms {
		root, ok := strings.CutSuffix(word, form.suffix)
		if !ok {
			continue
		}
		lastWord := root[strings.LastIndexByte(root, ' ')+1:]
		lastVowel := strings.LastIndexAny(lastWord, allVowels)
		if lastVowel >= 0 && len(lastWord) > 1 && strings.IndexAny(lastWord[lastVowel:], form.afterVowels) == 0 {
			return root, true
		}
	}
	return word, false
}
