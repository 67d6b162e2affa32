package morph

import (
	"slices"
	"strings"

	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/lang/grammar"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
)

// Form is an inflected form of a root.
type Form struct {
	Text     string
	POS      lexicon.POS // the root's
	Suffixes []string    // their names
}

// Forms returns the forms of a lemma that have at most so many suffixes, fewer
// first. It leaves out rare suffixes, and the derivations of all but verbs.
func (l *Language) Forms(m *automaton.Image, id uint32, suffixes int) []Form {
	var forms []Form
	var inflect func(f Form, at grammar.Start, left int)
	inflect = func(f Form, at grammar.Start, left int) {
		if at.State.Final && at.Sound.CanEnd() && !slices.ContainsFunc(forms, func(o Form) bool { return o.Text == f.Text && o.POS == f.POS }) {
			forms = append(forms, f)
		}
		for i := range at.State.Edges {
			e := &at.State.Edges[i]
			if e.Cost > 0 || e.Suffix != nil && e.Suffix.Derives && f.POS != lexicon.Verb {
				continue
			}
			for _, s := range l.grammar.Spell(e, at.Sound) {
				if next := (grammar.Start{State: e.Next, Sound: s.Sound}); s.Text == "" {
					inflect(f, next, left)
				} else if left > 0 {
					inflect(Form{f.Text + s.Text, f.POS, append(slices.Clip(f.Suffixes), e.Suffix.Name)}, next, left-1)
				}
			}
		}
	}
	for depth := range suffixes + 1 {
		for spelling, stem := range m.Spellings(id) {
			state, sound := m.StartOf(stem)
			inflect(Form{Text: likeLemma(spelling, m, m.Lemma(id)), POS: stem.POS()}, grammar.Start{State: l.states[state], Sound: sound}, depth)
		}
	}
	return forms
}

// likeLemma writes a stem's key with the lemma's own characters, as far as they agree.
func likeLemma(key []uint8, m *automaton.Image, lemma string) string {
	var b strings.Builder
	for _, r := range lemma {
		own := m.AppendKey(nil, string(r))
		if len(own) > len(key) || !slices.Equal(own, key[:len(own)]) {
			break
		}
		b.WriteRune(r)
		key = key[len(own):]
	}
	b.WriteString(m.Spell(key))
	return b.String()
}
