package govde

import (
	"context"
	"errors"
	"math"
	"slices"
	"unsafe"

	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/engine"
	"github.com/govde-nlp/govde/internal/sys/flat"
)

// A Batch is many words packed together, as in an Arrow string column. It holds
// less than 4 GiB.
type Batch struct {
	Text []byte   // the words in UTF-8, with nothing between them
	Ends []uint32 // where each word ends in Text
}

// Add appends a word.
func (b *Batch) Add(word string) {
	b.Text = append(b.Text, word...)
	b.Ends = append(b.Ends, uint32(len(b.Text)))
}

// A LemmaID stands for a lemma. Numbers hold for one [Lemmatizer.Fingerprint].
type LemmaID uint32

// Known reports whether id is the number of a dictionary lemma. Two words have
// the same known id exactly when they have the same dictionary lemma; other ids
// mean something only together with their word. Those are the ids of unknown words,
// and of words that the dictionary does not list but can form, such as gözlüksüz.
func (id LemmaID) Known() bool { return rank.ID(id)&rank.Outside == 0 }

// AppendIDs appends the lemma number of each word to dst. It is the fastest way
// to lemmatize separate words, on all threads or on the GPU.
func (l *Lemmatizer) AppendIDs(ctx context.Context, dst []LemmaID, words Batch) ([]LemmaID, error) {
	if int64(len(words.Text)) > math.MaxUint32 {
		return dst, errors.New("the batch holds 4 GiB or more; split it")
	}
	all := slices.Grow(dst, len(words.Ends))[:len(dst)+len(words.Ends)]
	if _, err := l.engine.Batch(ctx, flat.Records[rank.ID](flat.Bytes(all[len(dst):])), words.Text, words.Ends); err != nil {
		return dst, err
	}
	return all, nil
}

// A Span is the word at the bytes [Start, End) of a text, with its lemma's number.
type Span struct {
	Start, End uint32
	ID         LemmaID
}

// AppendSpans appends the words of a text of less than 4 GiB to dst, leaving out
// punctuation. It is the fastest way to lemmatize running text, on all threads or on
// the GPU. Phrases have no numbers, so it joins none.
func (l *Lemmatizer) AppendSpans(ctx context.Context, dst []Span, text []byte) ([]Span, error) {
	if int64(len(text)) > math.MaxUint32 {
		return dst, errors.New("the text holds 4 GiB or more; split it")
	}
	all, _, err := l.engine.AppendSpans(ctx, *(*[]engine.Span)(unsafe.Pointer(&dst)), text)
	return *(*[]Span)(unsafe.Pointer(&all)), err
}

// LemmaOf returns the lemma that id stands for, given the word that it came
// from. If id is known, word is not needed. A number that no lemma has gives "".
func (l *Lemmatizer) LemmaOf(id LemmaID, word string) string {
	if !id.Known() {
		return l.engine.LemmaOf(rank.ID(id), word)
	}
	if int(id) >= l.engine.Image.NumLemmas() {
		return ""
	}
	return l.engine.Image.Lemma(uint32(id))
}
