package pyworker

import (
	"context"
	"strings"
)

// lemmatize answers with a table of lemmas as its strings, so that Python makes
// one object for each and not one for each word. The numbers are the running
// count of words after each text, and then each word's place in the table.
func (w *worker) lemmatize(ctx context.Context, texts []string) (f frame, err error) {
	// Context never crosses a line, so the texts can be one job.
	w.text = w.text[:0]
	for _, text := range texts {
		w.text = append(append(w.text, text...), '\n')
	}
	if w.spans, err = w.config.Lemmatizer.AppendSpans(ctx, w.spans[:0], w.text); err != nil {
		return f, err
	}

	f.numbers = make([]uint32, len(texts), len(texts)+len(w.spans))
	clear(w.known)
	var start uint32
	var words int
	for i, text := range texts {
		end := start + uint32(len(text))
		for ; words < len(w.spans) && w.spans[words].Start < end; words++ {
			span := w.spans[words]
			place, ok := w.known[span.ID]
			if !ok {
				place = uint32(len(f.strings))
				if span.ID.Known() {
					w.known[span.ID] = place
				}
				lemma := w.config.Lemmatizer.LemmaOf(span.ID, text[span.Start-start:span.End-start])
				f.strings = append(f.strings, strings.ReplaceAll(lemma, " ", "_")) // as govde lemma writes it
			}
			f.numbers = append(f.numbers, place)
		}
		f.numbers[i], start = uint32(words), end+1
	}
	return f, nil
}

// tokens answers, for each token, with the strings lemma and part of speech, and
// the numbers start, end and flags. Offsets count characters.
func (w *worker) tokens(text string) (f frame) {
	var at int
	var end uint32
	for t := range w.config.Lemmatizer.Tokens(text) {
		start := end + characters(text[at:t.Start])
		at, end = t.End, start+characters(t.Text)
		f.strings = append(f.strings, t.Lemma, t.POS)
		f.numbers = append(f.numbers, start, end, flags(t.Unknown, t.Guess, t.ASCII))
	}
	return f
}

// analyze answers, for each reading, with the strings lemma, part of speech,
// features and each morpheme's name, and the numbers flags, count of morphemes and
// each one's length in characters.
func (w *worker) analyze(word string) (f frame) {
	for _, r := range w.config.Lemmatizer.Analyze(word) {
		f.strings = append(f.strings, r.Lemma, r.POS, r.Features)
		f.numbers = append(f.numbers, flags(r.Unknown, r.Guess, r.ASCII), uint32(len(r.Morphemes)))
		for _, m := range r.Morphemes {
			f.strings, f.numbers = append(f.strings, m.Name), append(f.numbers, characters(m.Text))
		}
	}
	return f
}

// flags packs its arguments, the first into the lowest bit.
func flags(set ...bool) (bits uint32) {
	for i, on := range set {
		if on {
			bits |= 1 << i
		}
	}
	return bits
}
