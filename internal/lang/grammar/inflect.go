package grammar

import "slices"

// Inflect returns a stem with the named suffixes, and whether the grammar allows them.
// Suffixes without letters need not be named.
func (g *Grammar) Inflect(stem Stem, names []string) (string, bool) {
	if len(names) == 0 && stem.State.Final && stem.Sound.CanEnd() {
		return stem.Text, true
	}
	for i := range stem.State.Edges {
		e := &stem.State.Edges[i]
		for _, s := range g.Spell(e, stem.Sound) {
			rest := names
			if len(names) > 0 && e.Suffix != nil && e.Suffix.Name == names[0] {
				rest = names[1:]
			} else if s.Text != "" {
				continue
			}
			if form, ok := g.Inflect(Stem{stem.Text + s.Text, Start{e.Next, s.Sound}}, rest); ok {
				return form, true
			}
		}
	}
	return "", false
}

// Suffix returns the suffix with that name, or nil.
func (g *Grammar) Suffix(name string) *Suffix { return g.suffixes[name] }

// FormsWord reports whether the suffix stays in the lemma after another, which is nil for a root.
func (s *Suffix) FormsWord(after *Suffix) bool {
	return s.stays || slices.Contains(s.staysAfter, after)
}

// Silent reports whether the edge adds no letters.
func (e *Edge) Silent() bool { return len(e.form) == 0 }
