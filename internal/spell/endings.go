package spell

import "math"

// endOfWord is the symbol that follows the last letter of an ending.
const endOfWord = letters

// endingModel gives the cost of suffixes a letter at a time, whatever their harmony,
// so that the search can drop an unlikely ending early. Its states are the prefixes
// of the endings that were counted, and for any other ending its last two letters.
type endingModel struct {
	steps [][letters + 1]endingStep // by state and abstract letter
}

type endingStep struct {
	next uint16
	cost uint16
}

// The first states are the pairs of letters. Then come the empty endings of verbs
// and of other words, and the longer prefixes.
const (
	pairStates  = (letters + 1) * (letters + 1)
	emptyEnding = pairStates
	wordClasses = 2
)

func nextPair(pair uint16, letter uint8) uint16 {
	return pair%(letters+1)*(letters+1) + uint16(letter)
}

// endingCounter collects endings for an endingModel.
type endingCounter struct {
	states []endingCounts
}

type endingCounts struct {
	next  [letters + 1]uint16
	count [letters + 1]float32
	total float32
	pair  uint16 // the state of its last two letters
}

func newEndingCounter() *endingCounter {
	e := &endingCounter{states: make([]endingCounts, pairStates+wordClasses, 1<<13)}
	for i := range e.states {
		e.states[i].pair = uint16(min(i, pairStates-1))
	}
	return e
}

// add counts an ending of abstract letters.
func (e *endingCounter) add(class int, ending []uint8) {
	state := uint16(emptyEnding + class)
	for _, letter := range ending {
		e.count(state, letter)
		if e.states[state].next[letter] == 0 {
			if len(e.states) > math.MaxUint16 {
				return
			}
			e.states[state].next[letter] = uint16(len(e.states))
			e.states = append(e.states, endingCounts{pair: nextPair(e.states[state].pair, letter)})
		}
		state = e.states[state].next[letter]
	}
	e.count(state, endOfWord)
}

func (e *endingCounter) count(state uint16, letter uint8) {
	for _, at := range [...]uint16{state, e.states[state].pair} {
		e.states[at].count[letter]++
		e.states[at].total++
	}
}

// model smooths the counts of each prefix with those of its last two letters.
func (e *endingCounter) model() endingModel {
	const (
		unseen     = 0.1 // the count of a letter that never followed a pair
		pairWeight = 8   // how many counts the pair's opinion is worth
	)
	afterPair := func(pair *endingCounts, letter int) float32 {
		return (pair.count[letter] + unseen) / (pair.total + unseen*(letters+1))
	}
	steps := make([][letters + 1]endingStep, len(e.states))
	for i := range e.states {
		state := &e.states[i]
		pair := &e.states[state.pair]
		backoff := costOfShare(float64(pairWeight / (state.total + pairWeight)))
		for letter := range letters + 1 {
			step := endingStep{next: nextPair(state.pair, uint8(letter))}
			switch {
			case i < pairStates:
				step.cost = uint16(costOfShare(float64(afterPair(pair, letter))))
			case state.count[letter] == 0:
				step.cost = uint16(backoff) + steps[state.pair][letter].cost
			default:
				share := (state.count[letter] + pairWeight*afterPair(pair, letter)) / (state.total + pairWeight)
				step = endingStep{state.next[letter], uint16(costOfShare(float64(share)))}
			}
			steps[i][letter] = step
		}
	}
	return endingModel{steps}
}
