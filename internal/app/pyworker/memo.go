package pyworker

import "github.com/govde-nlp/govde"

// maxMemo bounds the lemmas that are remembered from one batch to the next.
const maxMemo = 1 << 20

// A memo has the places, in the client's unpickler, of the lemmas that one call has
// been sent. Places start at 1.
type memo struct {
	call   uint32
	last   uint32 // the last place taken
	byText map[string]uint32
	byID   []uint32
	ids    []govde.LemmaID // those that byID has
}

// resume keeps the memo only if the last batch was of the same call.
func (m *memo) resume(call uint32) {
	if m.call == call && m.last < maxMemo {
		return
	}
	for _, id := range m.ids {
		m.byID[id] = 0
	}
	*m = memo{call: call, byID: m.byID, ids: m.ids[:0]}
}

// addID gives a place to a lemma of the dictionary.
func (m *memo) addID(id govde.LemmaID) uint32 {
	if int(id) >= len(m.byID) {
		m.byID = append(m.byID, make([]uint32, int(id)+1-len(m.byID))...)
	}
	m.last++
	m.byID[id] = m.last
	m.ids = append(m.ids, id)
	return m.last
}

// addText gives a place to a lemma that has no number.
func (m *memo) addText(lemma string) uint32 {
	if m.byText == nil {
		m.byText = map[string]uint32{}
	}
	m.last++
	m.byText[lemma] = m.last
	return m.last
}
