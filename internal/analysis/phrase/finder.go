package phrase

import (
	"slices"
	"strings"

	"github.com/govde-nlp/govde/internal/analysis/morph"
	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/lang/grammar"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
	"github.com/govde-nlp/govde/internal/text"
)

// Finder is a trie of phrases by their tokens but the last. It is immutable.
type Finder struct {
	Phrases  []Phrase
	image    *automaton.Image
	language func() (*morph.Language, error)
	root     node
	spaced   bool // some phrase has a space after its first token
}

type node struct {
	next map[string]*node   // by a token's loose key, with a space after it if one follows
	ends map[uint8][]ending // by the loose first letter of the last token
}

type ending struct {
	phrase int
	tokens []string
	roots  []uint32 // the keys of the last token's lemmas, of which a match has one
}

// NewFinder returns nil if no phrase has several tokens. Of equal phrases the first counts.
func NewFinder(phrases []Phrase, image *automaton.Image, language func() (*morph.Language, error)) *Finder {
	f := &Finder{Phrases: phrases, image: image, language: language}
	reader := rank.Reader{Image: image}
	for i, p := range phrases {
		b := []byte(p.Text)
		spans := text.AppendSpans(nil, b)
		if len(spans) < 2 {
			continue
		}
		f.spaced = f.spaced || spans[0].End < spans[1].Start
		n, e := &f.root, ending{phrase: i}
		for k, s := range spans {
			e.tokens = append(e.tokens, p.Text[s.Start:s.End])
			if k == len(spans)-1 {
				break
			}
			key := string(f.appendStep(nil, b, spans[k:]))
			if n.next == nil {
				n.next = map[string]*node{}
			}
			if n.next[key] == nil {
				n.next[key] = &node{ends: map[uint8][]ending{}}
			}
			n = n.next[key]
		}
		last := e.tokens[len(spans)-1]
		e.roots = appendRoots([]uint32{automaton.Hash(image.AppendKey(nil, last))}, &reader, []byte(last))
		first := f.appendLoose(nil, []byte(last))[0]
		n.ends[first] = append(n.ends[first], e)
	}
	if f.root.next == nil {
		return nil
	}
	return f
}

func appendRoots(keys []uint32, r *rank.Reader, token []byte) []uint32 {
	for _, m := range r.Matches(token) {
		keys = append(keys, m.Key)
	}
	return keys
}

// appendLoose appends a token's key, with ç and c and the like as one letter.
func (f *Finder) appendLoose(dst, token []byte) []byte {
	var lower [MaxBytes]byte
	start := len(dst)
	dst = f.image.AppendKey(dst, string(text.AppendFolded(lower[:0], token)))
	for i, letter := range dst[start:] {
		dst[start+i] = min(letter, f.image.Letters[letter].Twin)
	}
	return dst
}

func (f *Finder) appendStep(dst, b []byte, spans []text.Span) []byte {
	dst = f.appendLoose(dst, b[spans[0].Start:spans[0].End])
	if spans[0].End < spans[1].Start {
		dst = append(dst, ' ')
	}
	return dst
}

// Found is a phrase that stands at the tokens [From, To).
type Found struct{ From, To, Phrase int }

// Find appends the phrases among spans, in order. At each token the longest one
// counts, unless one that starts earlier overlaps it.
func (f *Finder) Find(found []Found, r *rank.Reader, b []byte, spans []text.Span) []Found {
	var buffer [2 * MaxBytes]byte
	var roots []uint32
	covered := 0
	for from := 0; from+1 < len(spans); from++ {
		if !f.spaced && (spans[from].End < spans[from+1].Start || endsClause(b, spans[from+1])) {
			continue
		}
		best, n := Found{From: from}, &f.root
		for i := from + 1; i < len(spans) && spans[i].Kind != text.Newline && spans[i].End-spans[from].Start <= MaxBytes; i++ {
			n = n.next[string(f.appendStep(buffer[:0], b, spans[i-1:]))]
			if n == nil {
				break
			}
			last := b[spans[i].Start:spans[i].End]
			ends := n.ends[f.appendLoose(buffer[:0], last)[0]]
			if len(ends) > 0 {
				roots = appendRoots(roots[:0], r, last)
			}
			for _, e := range ends {
				if slices.ContainsFunc(e.roots, func(key uint32) bool { return slices.Contains(roots, key) }) && f.fits(r, &e, b, spans[from:i+1]) {
					best.To, best.Phrase = i+1, e.phrase
					break
				}
			}
		}
		if best.To > 0 && from >= covered {
			found = append(found, best)
		}
		covered = max(covered, best.To)
	}
	return found
}

// endsClause reports whether a token is a full stop or a comma with a space after it.
func endsClause(b []byte, s text.Span) bool {
	return int(s.End) < len(b) && b[s.End] == ' ' && (b[s.Start] == '.' || b[s.Start] == ',')
}

func (f *Finder) fits(r *rank.Reader, e *ending, b []byte, spans []text.Span) bool {
	for i, s := range spans {
		word, token := e.tokens[i], b[s.Start:s.End]
		if p := &f.Phrases[e.phrase]; i < len(spans)-1 || p.Exact {
			if !f.spells(r, token, word) {
				return false
			}
		} else if p.POS == lexicon.Verb {
			return f.inflects(r, token, word, true)
		} else {
			return f.spells(r, token, word) || f.inflects(r, token, word, false) || f.sharesPossessive(r, token, word)
		}
	}
	return true
}

// spells reports whether a token is the word, or the word as typed in ASCII.
func (f *Finder) spells(r *rank.Reader, token []byte, word string) bool {
	lower := string(text.AppendFolded(nil, token))
	if lower == word || string(f.image.AppendKey(nil, lower)) == string(f.image.AppendKey(nil, word)) {
		return true
	}
	return string(f.appendLoose(nil, token)) == string(f.appendLoose(nil, []byte(word))) &&
		(strings.ReplaceAll(lower, "ı", "i") == word && slices.Contains(token, 'I') ||
			slices.ContainsFunc(r.Matches(token), func(m rank.Match) bool { return m.Spelling != 0 }))
}

// inflects reports whether a token is a form of the headword.
func (f *Finder) inflects(r *rank.Reader, token []byte, headword string, verb bool) bool {
	key := automaton.Hash(f.image.AppendKey(nil, headword))
	return slices.ContainsFunc(r.Matches(token), func(m rank.Match) bool {
		return m.Key == key && (verb == (m.POS == lexicon.Verb)) && slices.ContainsFunc(r.Tags(&m), func(tag uint32) bool {
			t := &f.image.Tags[tag]
			return t.Cost < grammar.FarFetched-1 && (verb || t.First == 0)
		})
	})
}

// sharesPossessive reports whether a token is a form of a compound's head, such
// as yollarında for the yolu of hava yolu.
func (f *Finder) sharesPossessive(r *rank.Reader, token []byte, head string) bool {
	var ids []rank.ID
	for _, m := range r.Matches([]byte(head)) {
		ids = append(ids, m.ID)
	}
	if !slices.ContainsFunc(r.Matches(token), func(m rank.Match) bool { return m.Flags&rank.Unknown == 0 && slices.Contains(ids, m.ID) }) {
		return false
	}
	language, err := f.language()
	if err != nil {
		return false
	}
	readings := language.Analyze(r, string(token))
	for _, h := range language.Analyze(r, head) {
		const possessed = "Person[psor]=3"
		if strings.Contains(h.Features, possessed) && strings.Contains(h.Features, "Case=Nom") &&
			slices.ContainsFunc(readings, func(o morph.Reading) bool { return o.ID == h.ID && strings.Contains(o.Features, possessed) }) {
			return true
		}
	}
	return false
}
