package spell

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/lang/grammar"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
	"github.com/govde-nlp/govde/internal/lang/turkish"
)

// A language small enough to list, whose words are close to each other. It has no
// names, clitics or spoken forms, so that only typos count.
const (
	toyRoots    = "dal,göl,gül,kal,kel,kol,kul,kül,sac,saç NOUN"
	toySuffixes = `suffix Pl  plural     _
suffix Acc accusative _
suffix Loc locative   _
start NOUN * Noun
compound Noun Noun
name Noun
guess Noun
state Noun
  -   Case
  Pl  lAr   Case
state Case
  end
  Acc (y)I  End
  Loc DA    End
state End
  end
`
	toySpelling = `keyboard qwertyuıopğü asdfghjklşi zxcvbnmöç
alike aeıioöuü dt
faint aeır
`
)

func toySpeller(t *testing.T) (*Speller, *languageModel) {
	t.Helper()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	g, err := grammar.Parse(turkish.Sounds, toySuffixes, grammar.Treebank)
	check(err)
	roots, err := lexicon.Parse("toy", toyRoots)
	check(err)
	file, err := automaton.Compile(g, roots)
	check(err)
	image, err := automaton.Open(file)
	check(err)
	typos, err := parseErrorModel(image, g, toySpelling)
	check(err)
	// Each root is a little rarer than the one before.
	model := &languageModel{image: image, roots: make([]uint8, wordClasses*image.NumLemmas())}
	for i := range model.roots {
		model.roots[i] = uint8(100 + 3*i)
	}
	endings := newEndingCounter()
	endings.add(1, nil)
	endings.add(1, []uint8{image.Letters[image.AppendKey(nil, "l")[0]].Abstract})
	model.endings = endings.model()
	model.lookAhead()
	for key := range allWords(model) {
		model.grams.add(image, []uint8(key))
	}
	return &Speller{errorModel: typos, language: image}, model
}

// allWords returns the cost of every word of a finite language, by its key.
func allWords(model *languageModel) map[string]cost {
	m, words := model.image, map[string]cost{}
	for lemma := range uint32(m.NumLemmas()) {
		for spelling, stem := range m.Spellings(lemma) {
			var visit func(node automaton.Node, key []uint8)
			visit = func(node automaton.Node, key []uint8) {
				if m.Payload(node) != 0 {
					words[string(key)], _ = model.of(key, model.root(stem), model.root(stem)+endingCost(model, key[len(spelling):]))
				}
				for letter := range uint8(letters) {
					if next := m.Step(node, letter); next != 0 {
						visit(next, append(key, letter))
					}
				}
			}
			visit(stem.Suffixes, slices.Clone(spelling))
		}
	}
	return words
}

// endingCost is the cost of a noun's suffixes.
func endingCost(model *languageModel, ending []uint8) (c cost) {
	state := uint16(emptyEnding + 1)
	for _, letter := range ending {
		step := model.endings.steps[state][model.image.Letters[letter].Abstract]
		state, c = step.next, c+cost(step.cost)
	}
	return c + cost(model.endings.steps[state][endOfWord].cost)
}

const unreachable cost = 1 << 20

// distance is the cost of the cheapest typos that turn word[n:] into typed[i:],
// with at most so many edits. It tries every way.
func distance(s *Speller, typed, word []uint8, i, n, edits int) cost {
	if edits < 0 {
		return unreachable
	}
	if i == len(typed) && n == len(word) {
		return 0
	}
	best := unreachable
	free := func(c cost, read, written int) {
		best = min(best, c+distance(s, typed, word, i+read, n+written, edits))
	}
	edit := func(c cost, read, written int) {
		if i == 0 {
			c += firstLetter
		}
		best = min(best, c+distance(s, typed, word, i+read, n+written, edits-1))
	}
	// matches is true of c and ç too.
	matches := func(i, n int) bool {
		return i < len(typed) && n < len(word) && (typed[i] == word[n] || s.language.Letters[typed[i]].Twin == word[n])
	}
	if matches(i, n) {
		free(s.substitute[typed[i]][word[n]], 1, 1)
	} else if i < len(typed) && n < len(word) {
		edit(s.substitute[typed[i]][word[n]], 1, 1)
	}
	if matches(i, n+1) && matches(i+1, n) && typed[i] != typed[i+1] {
		edit(swapped, 2, 2)
	}
	if i < len(typed) {
		edit(extra, 1, 0)
		if slices.ContainsFunc(typed[max(i-1, 0):min(i+2, len(typed))], s.near[typed[i]].has) {
			edit(extraNearKey, 1, 0)
		}
	}
	if i > 0 {
		repeats := 0
		for i+repeats < len(typed) && typed[i+repeats] == typed[i-1] {
			repeats++
		}
		if repeats > 0 {
			free(stretched, repeats, 0)
		}
	}
	if n < len(word) {
		edit(missing, 0, 1)
		if s.faint.has(word[n]) {
			edit(faintMissing, 0, 1)
		}
		if n > 0 && word[n-1] == word[n] {
			edit(leastEdit, 0, 1)
		}
	}
	return best
}

// mistype makes up to two random typos in a word of three letters or more.
func mistype(random *rand.Rand, word []uint8) []uint8 {
	for range random.IntN(3) {
		at, letter := random.IntN(len(word)-1), uint8(random.IntN(letters))
		switch random.IntN(5) {
		case 0:
			word[at] = letter
		case 1:
			word[at], word[at+1] = word[at+1], word[at]
		case 2:
			word = slices.Delete(word, at, at+1)
		case 3:
			word = slices.Insert(word, at, letter)
		case 4:
			word = slices.Insert(word, at, word[at])
		}
	}
	return word
}

// bruteForce scores every word within so many edits. It also returns the best score of
// one that has a typo.
func bruteForce(s *Speller, words map[string]cost, typed []uint8, edits int) (scores map[string]cost, best cost) {
	scores, best = map[string]cost{}, worstScore
	for key, wordCost := range words {
		d := distance(s, typed, []uint8(key), 0, 0, edits)
		if d < unreachable {
			scores[key] = d + weighted(wordCost)
		}
		if d > 0 {
			best = min(best, d+weighted(wordCost))
		}
	}
	return scores, best
}

// The search shares prefixes and cuts paths that cannot win. It must still find the
// words that scoring every word of the language finds: those of one edit within the
// wide margin of the best, and those of two within the narrow one.
func TestSearchAgreesWithBruteForce(t *testing.T) {
	speller, model := toySpeller(t)
	words := allWords(model)
	keys := slices.Sorted(maps.Keys(words))
	if len(keys) != 10*2*3 {
		t.Fatalf("ten roots, two numbers and three cases give %d words", len(keys))
	}
	random := rand.New(rand.NewPCG(1, 2))
	twoEdits := 0
	for range 2000 {
		typed := mistype(random, []uint8(keys[random.IntN(len(keys))]))
		s := &search{Speller: speller, languageModel: model, typed: typed, n: 1 + random.IntN(5)}
		s.run()
		near, best := bruteForce(speller, words, typed, 1)
		far := near
		if len(typed) >= twoEditsFrom {
			far, best = bruteForce(speller, words, typed, 2)
		}
		promised := map[string]cost{}
		for key, score := range near {
			if score < min(best+wideMargin, worstScore) {
				promised[key] = score
			}
		}
		for key, score := range far {
			if score < min(best+narrowMargin, worstScore) {
				promised[key] = score
			}
		}
		for _, c := range s.found {
			// A word beyond the margins may be found too, and by dearer typos than its cheapest.
			least, reachable := far[c.key]
			most, due := promised[c.key]
			if !reachable || c.score < least || due && c.score > most {
				t.Fatalf("%s for %s scores %d, want %d", model.image.Spell([]uint8(c.key)), model.image.Spell(typed), c.score, far[c.key])
			}
			twoEdits += c.edits / 2
		}
		// Words may tie, so the test compares scores.
		want := slices.Sorted(maps.Values(promised))[:min(s.n, len(promised))]
		for i, score := range want {
			if i >= len(s.found) || s.found[i].score > score {
				t.Fatalf("%s gives %+v, want the scores %v", model.image.Spell(typed), s.found, want)
			}
		}
	}
	if twoEdits < 50 {
		t.Errorf("only %d corrections had two edits", twoEdits)
	}
}
