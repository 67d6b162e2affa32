package normalize

import (
	"iter"
	"strings"

	"github.com/govde-nlp/govde/internal/lang/turkish"
)

// A cost is a rarity in the units of turkish.Forms, where 100 is a factor of ten.
type cost = int32

// unlisted is the cost of a form that the frequency list lacks.
const unlisted cost = 650

type form struct {
	key  string
	cost cost
	next int32 // the next form that is typed alike in ASCII, or 0
}

// formList is the frequency list, by how a form is typed in ASCII.
type formList struct {
	*alphabet
	first  map[string]int32
	forms  []form
	hatted map[string]bool // the keys of the forms that have a circumflex
}

func newFormList(a *alphabet) *formList {
	const room = 1 << 16
	l := &formList{alphabet: a, first: make(map[string]int32, room), forms: make([]form, 1, room), hatted: map[string]bool{}}
	var plain []uint8
	for text, rarity := range turkish.Forms() {
		key, ok := a.keyOf(text)
		if !ok {
			continue
		}
		if strings.ContainsAny(text, "âîû") {
			l.hatted[key] = true
		}
		plain = a.appendPlain(plain[:0], key)
		l.forms = append(l.forms, form{key, cost(rarity), l.first[string(plain)]})
		l.first[string(plain)] = int32(len(l.forms) - 1)
	}
	return l
}

// alike yields the forms that differ from a key only in diacritics and apostrophes.
func (l *formList) alike(key string) iter.Seq[form] {
	return func(yield func(form) bool) {
		var buffer [maxLetters]uint8
		for i := l.first[string(l.appendPlain(buffer[:0], key))]; i != 0; i = l.forms[i].next {
			if !yield(l.forms[i]) {
				return
			}
		}
	}
}

func (l *formList) costOf(key string) cost {
	least := unlisted
	for f := range l.alike(key) {
		if f.key == key {
			least = min(least, f.cost)
		}
	}
	return least
}

// commonest returns the commonest form that is a key but for its loose letters.
func (l *formList) commonest(key string, loose uint64) (best guess) {
	for f := range l.alike(key) {
		if fits(f.key, key, loose) {
			best = better(best, guess{f.key, f.cost})
		}
	}
	return best
}

// fits reports whether a key is the typed one but for its loose letters. They must be alike.
func fits(key, typed string, loose uint64) bool {
	if len(key) != len(typed) || strings.IndexByte(key, apostrophe) != strings.IndexByte(typed, apostrophe) {
		return false
	}
	for i := range len(key) {
		if key[i] != typed[i] && loose>>i&1 == 0 {
			return false
		}
	}
	return true
}
