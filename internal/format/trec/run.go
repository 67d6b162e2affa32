package trec

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A Hit is a retrieved document.
type Hit struct {
	Doc   string
	Score float32 // as in trec_eval, scores that differ only beyond 32 bits tie
}

// A Run is a system's answer to every topic.
type Run struct {
	Name     string
	Topics   map[string][]Hit // by falling score, then by falling id
	Repeated int              // hits left out because the topic has the document at a better rank
}

// ReadRun reads "topic Q0 document rank score name" lines. The ranks, and any
// further fields, are ignored. Errors start with name.
func ReadRun(r io.Reader, name string) (*Run, error) {
	run := &Run{Topics: map[string][]Hit{}}
	var fields [][]byte
	var topic string
	err := EachLine(r, name, func(line []byte) error {
		fields = appendFields(fields[:0], line)
		if len(fields) < 6 {
			return fmt.Errorf("want 6 fields (topic, Q0, document, rank, score, run name), found %d", len(fields))
		}
		score, err := strconv.ParseFloat(string(fields[4]), 64)
		if err != nil && !errors.Is(err, strconv.ErrRange) || math.IsNaN(score) {
			return fmt.Errorf("the score %.60q is not a number", fields[4])
		}
		if topic != string(fields[0]) || run.Name != string(fields[5]) {
			topic, run.Name = string(fields[0]), string(fields[5])
			if err := cmp.Or(CheckID(topic), CheckID(run.Name)); err != nil {
				return err
			}
		}
		run.Topics[topic] = append(run.Topics[topic], Hit{string(fields[2]), float32(score)})
		return nil
	})
	if err != nil {
		return nil, err
	}
	if len(run.Topics) == 0 {
		return nil, fmt.Errorf("%s: has no results", name)
	}
	run.rank()
	return run, nil
}

func (run *Run) rank() {
	seen := map[string]bool{}
	for topic, hits := range run.Topics {
		slices.SortFunc(hits, func(a, b Hit) int {
			if order := cmp.Compare(b.Score, a.Score); order != 0 {
				return order
			}
			return strings.Compare(b.Doc, a.Doc)
		})
		clear(seen)
		kept := hits[:0]
		for _, hit := range hits {
			if !seen[hit.Doc] {
				seen[hit.Doc], kept = true, append(kept, hit)
			}
		}
		run.Topics[topic] = kept
		run.Repeated += len(hits) - len(kept)
	}
}

// AppendRun appends a topic's hits as the lines of a run. Scores read back exactly.
func AppendRun(b []byte, topic string, hits []Hit, name string) []byte {
	for i, hit := range hits {
		b = append(append(append(b, topic...), " Q0 "...), hit.Doc...)
		b = strconv.AppendInt(append(b, ' '), int64(i+1), 10)
		b = strconv.AppendFloat(append(b, ' '), float64(hit.Score), 'f', -1, 32)
		b = append(append(append(b, ' '), name...), '\n')
	}
	return b
}
