package morph

import (
	"encoding/binary"
	"slices"

	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/lang/grammar"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
	"github.com/govde-nlp/govde/internal/text"
)

// An Inflection is a chain of suffixes as it is spelled, and what it says of a word. Many
// words share one.
type Inflection struct {
	Suffixes []grammar.Morpheme // those that have letters
	Cost     uint8
	*Grammar
}

// Grammar is a part of speech with its features, whatever suffixes spell them.
type Grammar struct {
	POS      lexicon.POS
	Features string // as in CoNLL-U, but "" if there are none
}

// Found is a reading of a word, without what only that word has.
type Found struct {
	rank.Choice
	*Inflection
	Ending uint32 // the hash of the suffixes' letters, whatever their harmony
}

// A Finder is Language.Analyze for running text. Words share few endings, so it remembers
// the work on each. It is not safe to share.
type Finder struct {
	chainer
	endings     map[string]chainsByTag
	inflections map[inflectionKey]*Inflection
	grammars    map[string]*Grammar
	key         []byte
}

type inflectionKey struct {
	chain *chain
	own   *string // the first of the root's own features
	pos   lexicon.POS
}

// maxEndings keeps a finder's memory flat.
const maxEndings = 1 << 16

// NewFinder returns a finder for one goroutine.
func (l *Language) NewFinder() *Finder {
	return &Finder{
		chainer: chainer{l, l.grammar.NewSplitter().Split},
		endings: map[string]chainsByTag{}, inflections: map[inflectionKey]*Inflection{}, grammars: map[string]*Grammar{},
	}
}

// Append appends the readings of a word that have a lemma.
func (f *Finder) Append(found []Found, reader *rank.Reader, word []byte, kind text.Kind, lemma rank.ID) []Found {
	matches := reader.Matches(word)
	for i := range matches {
		m := &matches[i]
		var chains chainsByTag
		for _, tag := range reader.Tags(m) {
			if reader.LemmaID(m, tag) != lemma {
				continue
			}
			if chains == nil {
				chains = f.chainsOf(reader, m)
			}
			choice := settle(rank.Choice{ID: lemma, Tag: uint16(tag), POS: rank.FinalPOS(m, &reader.Image.Tags[tag]), Flags: m.Flags}, kind)
			if m.Flags&rank.Unknown != 0 && reader.SpellsNumbers(m) {
				choice.POS = lexicon.Num
			}
			var own []string
			if lemma&rank.Outside == 0 && f.language.hasOwnFeatures[m.POS] {
				own = f.language.roots[root{reader.Image.Lemma(uint32(lemma)), m.POS}]
			}
			list := chains.of(f.language.tags[tag])
			for k := range list {
				found = append(found, Found{choice, f.inflection(&list[k], own, choice.POS), m.Ending})
			}
		}
	}
	return found
}

func (f *Finder) chainsOf(reader *rank.Reader, m *rank.Match) chainsByTag {
	// The chains depend on where the suffixes start, on their letters, and on the apostrophe.
	var start uint32
	if m.Flags&rank.Unknown == 0 {
		start = reader.Image.Stems[m.Stem].StartNumber() + 1
	}
	f.key = binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(f.key[:0], start), m.Node)
	f.key = reader.AppendRest(f.key, m)
	chains, known := f.endings[string(f.key)]
	if !known {
		if len(f.endings) == maxEndings {
			clear(f.endings)
			clear(f.inflections)
			clear(f.grammars)
		}
		chains = f.chains(reader, m)
		f.endings[string(f.key)] = chains
	}
	return chains
}

func (f *Finder) inflection(c *chain, own []string, pos lexicon.POS) *Inflection {
	key := inflectionKey{chain: c, pos: pos}
	if len(own) > 0 {
		key.own = &own[0]
	}
	if known := f.inflections[key]; known != nil {
		return known
	}
	f.key = append(f.key[:0], byte(pos))
	for _, pair := range own {
		f.key = append(f.key, pair...)
	}
	for _, s := range c.suffixes {
		f.key = append(append(f.key, byte(min(len(s.Text), 1))), s.Suffix.Name...)
	}
	g := f.grammars[string(f.key)]
	if g == nil {
		g = &Grammar{pos, f.language.mergeFeatures(own, c.suffixes, pos)}
		f.grammars[string(f.key)] = g
	}
	made := &Inflection{slices.DeleteFunc(slices.Clone(c.suffixes), func(s grammar.Morpheme) bool { return s.Text == "" }), c.cost, g}
	f.inflections[key] = made
	return made
}

// AppendMorphemes appends the morphemes of a word that has the inflection.
func (i *Inflection) AppendMorphemes(dst []Morpheme, word string) []Morpheme {
	// Nearly every word spells its suffixes as the grammar does.
	start, end := len(dst), len(word)
	dst = slices.Grow(dst, len(i.Suffixes)+1)[:start+len(i.Suffixes)+1]
	for k, s := range slices.Backward(i.Suffixes) {
		from := end - len(s.Text)
		if from <= 0 || word[from:end] != s.Text || word[from-1] < 'A' || word[from-1] == '`' || word[from-1] >= 0x80 && !endsInLetter(word[:from]) {
			return append(dst[:start], locate(word, i.Suffixes)...)
		}
		dst[start+1+k], end = Morpheme{s.Suffix.Name, from, end}, from
	}
	dst[start] = Morpheme{RootName, 0, end}
	return dst
}

// endsInLetter reports whether s ends in a letter of two bytes from U+00C0 to U+017F.
func endsInLetter(s string) bool { return len(s) > 1 && s[len(s)-2] >= 0xc3 && s[len(s)-2] <= 0xc5 }
