package trec

import (
	"bytes"
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// generate returns judgments and a run with ties, scores that tie only in 32 bits,
// graded and negative judgments, and topics that one side lacks.
func generate(random *rand.Rand) (qrels, run []byte) {
	var lines []string
	for topic := range 12 {
		docs, grades := 1+random.IntN(150), 2+random.IntN(6)
		judged, answered := topic == 0 || random.IntN(5) > 0, topic == 0 || random.IntN(5) > 0
		for doc := range docs {
			if grade := random.IntN(grades) - 2; judged && (doc == 0 || random.IntN(3) > 0) {
				if doc == 0 {
					grade = max(grade, 0) // trec_eval fails on a topic with only negative judgments
				}
				qrels = fmt.Appendf(qrels, "%d 0 d%d %d\n", topic, doc, grade)
			}
			if answered && (doc == 0 || random.IntN(3) > 0) {
				score := float64(random.IntN(20)-5) + float64(random.IntN(3))*1e-9
				lines = append(lines, fmt.Sprintf("%d Q0 d%d 0 %v run%d\n", topic, doc, score, doc))
			}
		}
	}
	random.Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
	return qrels, []byte(strings.Join(lines, ""))
}

func TestAgreesWithTrecEval(t *testing.T) {
	program, err := exec.LookPath("trec_eval")
	if err != nil {
		t.Skip("needs trec_eval 9.0.8, which .ci/env installs")
	}
	qrelsPath, runPath := filepath.Join(t.TempDir(), "qrels"), filepath.Join(t.TempDir(), "run")
	for seed := range uint64(120) {
		random := rand.New(rand.NewPCG(seed, 0))
		qrelsText, runText := generate(random)
		o := Options{PerTopic: true, Complete: random.IntN(2) == 0, Level: random.IntN(4), Depth: random.IntN(2) * random.IntN(60)}
		requests := []string{"success", "official", "recall", "ndcg", "ndcg_cut"}
		if seed%4 == 0 {
			requests = append(requests, "P.7,2", "P.3", "ndcg_cut.1,3", "iprec_at_recall.0.25,0.35")
		}
		args := []string{"-q", fmt.Sprint("-l", o.Level)}
		for _, request := range requests {
			args = append(args, "-m", request)
		}
		if o.Complete {
			args = append(args, "-c")
		}
		if o.Depth > 0 {
			args = append(args, fmt.Sprint("-M", o.Depth))
		}
		qrels, qrelsErr := ReadQrels(bytes.NewReader(qrelsText), "qrels")
		run, runErr := ReadRun(bytes.NewReader(runText), "run")
		o.Measures, err = Select(requests...)
		if err := cmp.Or(err, qrelsErr, runErr, os.WriteFile(qrelsPath, qrelsText, 0o600), os.WriteFile(runPath, runText, 0o600)); err != nil {
			t.Fatal(err)
		}
		want, err := exec.CommandContext(t.Context(), program, append(args, qrelsPath, runPath)...).CombinedOutput()
		var got strings.Builder
		if err := cmp.Or(err, Evaluate(&got, qrels, run, o)); err != nil {
			t.Fatalf("seed %d, %v: %v\n%.200s", seed, args, err, want)
		}
		gotLines, wantLines := strings.Split(got.String(), "\n"), strings.Split(string(want), "\n")
		for i := range min(len(gotLines), len(wantLines)) {
			if gotLines[i] != wantLines[i] {
				t.Fatalf("seed %d, %v:\ngot  %q\nwant %q", seed, args, gotLines[i], wantLines[i])
			}
		}
	}
}
