package layouts

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/engine"
	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/text"
)

// A job is the work that every row does, with its right answers.
type job struct {
	words      []string
	repeats    int
	image      *automaton.Image
	root       *node
	text, keys batch

	// The pointer trie's answers and the shipped walk's. They give the same lemma
	// for plain words; only the shipped walk knows of apostrophes and numbers.
	walked, shipped []rank.ID
}

func newJob(ctx context.Context, words []string, repeats int) (*job, error) {
	e, err := engine.New(engine.Config{Mode: engine.Greedy})
	if err != nil {
		return nil, err
	}
	defer e.Close()
	j := &job{
		words: words, repeats: repeats, image: e.Image, root: newTrie(e.Image),
		walked: make([]rank.ID, len(words)), shipped: make([]rank.ID, len(words)),
	}
	var lower []byte
	for _, word := range words {
		lower = text.AppendLower(lower[:0], []byte(word))
		j.text.add(append(j.text.bytes, word...))
		j.keys.add(j.image.AppendKey(j.keys.bytes, string(lower)))
		if max(j.text.moved(), j.keys.moved()) > math.MaxInt32 {
			return nil, errors.New("the words take more than 2 GB: compare layouts on fewer")
		}
	}
	if _, err := e.Batch(ctx, j.shipped, j.text.bytes, j.text.ends); err != nil {
		return nil, err
	}
	j.walkAll(j.walked)
	return j, j.checkTrie()
}

func (j *job) walkAll(ids []rank.ID) {
	var start uint32
	for i, end := range j.keys.ends {
		ids[i], start = j.root.walk(j.keys.bytes[start:end]), end
	}
}

// checkTrie compares the pointer trie with the shipped walk, on plain words.
func (j *job) checkTrie() error {
	var want []byte
	for i, word := range j.words {
		id := j.walked[i]
		if id&rank.Outside == 0 && id == j.shipped[i] || !j.isPlain(word) {
			continue
		}
		got := word
		if id&rank.Outside == 0 {
			got = j.image.Lemma(uint32(id))
		} else if id != rank.Outside {
			got = string([]rune(word)[:id&^rank.Outside])
		}
		want = rank.AppendLemma(want[:0], j.image, j.shipped[i], []byte(word))
		if got != string(want) {
			return fmt.Errorf("the pointer trie takes %q to %q, and the shipped walk to %q", word, got, want)
		}
	}
	return nil
}

// isPlain reports whether word is small letters only, and short enough that the
// shipped walk reads it.
func (j *job) isPlain(word string) bool {
	const longest = 40
	return word != "" && len(word) <= longest && !strings.ContainsFunc(word, func(r rune) bool {
		return r >= automaton.NumChars || j.image.Chars[r]&(automaton.CharOther|automaton.CharUpper) != 0
	})
}

// measure fills in a row's times. Each call of run must write want to got;
// clock is the time in kernels so far, and nil for the processor.
func (j *job) measure(ctx context.Context, row Row, got, want []rank.ID, clock func() time.Duration, run func() error) (Row, error) {
	var counted time.Duration
	if clock != nil {
		counted = clock()
	}
	for repeat := range 1 + j.repeats {
		if err := ctx.Err(); err != nil {
			return Row{}, err
		}
		clear(got)
		start := time.Now()
		err := run()
		elapsed := time.Since(start)
		if err != nil {
			return Row{}, fmt.Errorf("%s: %w", row.Layout, err)
		}
		for i := range want {
			if got[i] != want[i] {
				return Row{}, fmt.Errorf("%s: word %d, %q, gives %#x and should give %#x", row.Layout, i+1, j.words[i], got[i], want[i])
			}
		}
		warm := repeat > 0
		if warm {
			row.Times = append(row.Times, elapsed)
		}
		if clock != nil {
			now := clock()
			if warm {
				row.KernelTimes = append(row.KernelTimes, now-counted)
			}
			counted = now
		}
	}
	return row, nil
}

func (j *job) runPointers(ctx context.Context) (Row, error) {
	ids := make([]rank.ID, len(j.words))
	return j.measure(ctx, Row{Layout: Pointers, Device: Processor, Bytes: j.keys.moved()}, ids, j.walked, nil, func() error {
		j.walkAll(ids)
		return nil
	})
}
