package trec

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
)

// Options are trec_eval's flags.
type Options struct {
	Measures  []Measure // -m
	PerTopic  bool      // -q
	NoSummary bool      // -n
	Complete  bool      // -c: judged topics that the run lacks count, and score nothing
	Level     int       // -l: the least grade that is relevant; not negative
	Depth     int       // -M: the hits of a topic that count; 0 for all
}

// Unmatched counts the topics that only the judgments have, and only the run.
func Unmatched(qrels *Qrels, run *Run) (unanswered, unjudged int) {
	for topic := range run.Topics {
		if qrels.Topics[topic] == nil {
			unjudged++
		}
	}
	return len(qrels.Topics) - (len(run.Topics) - unjudged), unjudged
}

// Evaluate writes what trec_eval would.
func Evaluate(w io.Writer, qrels *Qrels, run *Run, o Options) error {
	out := bufio.NewWriter(w)
	values := make([][]float64, len(o.Measures))
	topics := 0
	for _, topic := range slices.Sorted(maps.Keys(run.Topics)) {
		hits, judged := run.Topics[topic], qrels.Topics[topic]
		if judged == nil {
			continue
		}
		if o.Depth > 0 {
			hits = hits[:min(o.Depth, len(hits))]
		}
		topics++
		ranking := Judge(hits, judged, o.Level)
		for i, m := range o.Measures {
			value := m.Of(ranking)
			values[i] = append(values[i], value)
			if o.PerTopic && (m.summary == mean || m.summary == total) {
				writeLine(out, m, topic, m.Format(value))
			}
		}
	}
	if topics == 0 {
		return errors.New("no topic has both results and judgments")
	}
	if o.NoSummary {
		return out.Flush()
	}
	if o.Complete {
		topics = len(qrels.Topics)
	}
	for i, m := range o.Measures {
		switch {
		case m.summary == runName:
			writeLine(out, m, "all", run.Name)
		case m.Name == "num_rel" && o.Complete:
			writeLine(out, m, "all", strconv.Itoa(qrels.positive())) // trec_eval ignores -l here
		default:
			writeLine(out, m, "all", m.Format(m.Summarize(values[i], topics)))
		}
	}
	return out.Flush()
}

// Format writes a value as trec_eval does.
func (m Measure) Format(value float64) string {
	if m.summary == total || m.summary == topicCount {
		return strconv.FormatFloat(value, 'f', 0, 64)
	}
	return strconv.FormatFloat(value, 'f', 4, 64)
}

func writeLine(w *bufio.Writer, m Measure, topic, value string) {
	fmt.Fprintf(w, "%-22s\t%s\t%s\n", m.Name, topic, value)
}

func (q *Qrels) positive() (n int) {
	for _, judged := range q.Topics {
		for _, grade := range judged {
			if grade > 0 {
				n++
			}
		}
	}
	return n
}
