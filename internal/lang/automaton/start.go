package automaton

import "github.com/govde-nlp/govde/internal/lang/grammar"

// StartOf returns where a stem's suffixes begin: the state, as an index into the
// states of Names, and the sound before them.
func (m *Image) StartOf(s *Stem) (state int, sound grammar.Sound) {
	at := &m.starts[int(s.StartNumber())]
	return int(at.State), at.Sound
}
