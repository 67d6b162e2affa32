package pyworker

// inflect answers with the form of each lemma.
func (w *worker) inflect(morphemes, lemmas []string) (f frame, err error) {
	for _, lemma := range lemmas {
		form, err := w.config.Lemmatizer.Inflect(lemma, morphemes...)
		if err != nil {
			return f, refusal{err}
		}
		f.strings = append(f.strings, form)
	}
	return f, nil
}

// inflections gives a row for each form: the strings form, part of speech and each
// morpheme's name, and the count of morphemes.
func (w *worker) inflections(lemma string, morphemes []string) (frame, error) {
	forms, err := w.config.Lemmatizer.Inflections(lemma, morphemes...)
	if err != nil {
		return frame{}, refusal{err}
	}
	var t table
	for _, f := range forms {
		t.addRow(append([]string{f.Form, f.POS}, f.Morphemes...), uint32(len(f.Morphemes)))
	}
	return joinTables([]table{t}), nil
}
