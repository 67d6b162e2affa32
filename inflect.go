package govde

// Inflect returns the standard spelling of a lemma with the suffixes that [Morpheme.Name]
// names: "ağız", "P1sg", "Dat" give ağzıma. "Root" and suffixes without letters may be left
// out, and a verb may have its -mak or -mek. A number, or a name with its capital, takes the
// apostrophe. To choose among homographs, give a part of speech such as "NOUN" first.
//
// If the grammar forbids the chain, the error says what may come next.
func (l *Lemmatizer) Inflect(lemma string, morphemes ...string) (string, error) {
	inflector, err := l.engine.Inflector()
	if err != nil {
		return "", err
	}
	return inflector.Inflect(lemma, morphemes)
}

// An Inflection is a row of a word's table of forms.
type Inflection struct {
	Form string `json:"form"`

	// POS is the Universal Dependencies part of speech of the lemma.
	POS string `json:"pos"`

	// Morphemes are the names for which [Lemmatizer.Inflect] gives the form.
	Morphemes []string `json:"morphemes"`
}

// Inflections returns a word's table of forms: a noun's numbers, possessives and cases, and
// a verb's tenses, persons, participles and converbs. The arguments are those of
// [Lemmatizer.Inflect], and every form starts with the morphemes that they name.
func (l *Lemmatizer) Inflections(lemma string, morphemes ...string) ([]Inflection, error) {
	inflector, err := l.engine.Inflector()
	if err != nil {
		return nil, err
	}
	forms, err := inflector.Table(lemma, morphemes)
	if err != nil {
		return nil, err
	}
	table := make([]Inflection, len(forms))
	for i, f := range forms {
		table[i] = Inflection{f.Text, f.POS.String(), append([]string{}, f.Suffixes...)}
	}
	return table, nil
}
