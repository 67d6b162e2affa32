package govde_test

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/govde-nlp/govde"
)

func ExampleSentences() {
	for s := range govde.Sentences(`Dr. Kaya 3. kata çıktı. "Kim var?" diye sordu.`) {
		fmt.Println(s.Start, s.End, s.Text)
	}
	// Output:
	// 0 26 Dr. Kaya 3. kata çıktı.
	// 27 49 "Kim var?" diye sordu.
}

var asCoNLLU = govde.StreamOptions{Format: govde.FormatCoNLLU}

func TestCoNLLUIsTheSameOnAnyThreads(t *testing.T) {
	const sentences = 400
	// The spaces spread few words over many batches.
	in := strings.Repeat("Bileti alan yolcu\nbindi. Yeşil alan nerede?"+strings.Repeat(" ", 2000), sentences/2)
	one := streamed(t, newLemmatizer(t, govde.WithThreads(1)), in, asCoNLLU)
	if streamed(t, newLemmatizer(t, govde.WithThreads(5)), in, asCoNLLU) != one {
		t.Error("five threads and one give different output")
	}
	if !strings.Contains(one, fmt.Sprintf("# sent_id = %d\n", sentences)) || strings.Count(one, "\n\n") != sentences {
		t.Errorf("want %d sentences, and the last is %q", sentences, one[strings.LastIndex(one, "# sent_id"):])
	}
}

func TestCoNLLUHasEveryWordWithItsPlainLemma(t *testing.T) {
	const in = "Ve onu öldürmedi, göz attı."
	want := streamed(t, newLemmatizer(t, govde.WithConvention(govde.ConventionTreebank), govde.WithFeatures()), in, asCoNLLU)
	l := newLemmatizer(t, govde.WithoutStopWords(), govde.WithNegation(), govde.WithPhrases("göz atmak"))
	if got := streamed(t, l, in, asCoNLLU); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestCoNLLUOptionsAreChecked(t *testing.T) {
	greedy := newLemmatizer(t, govde.WithMode(govde.ModeGreedy))
	for mend, options := range map[string]govde.StreamOptions{"context mode": asCoNLLU, "FormatCoNLLU": {SplitLines: true}} {
		err := greedy.Stream(t.Context(), io.Discard, strings.NewReader("ev"), options)
		if err == nil || !strings.Contains(err.Error(), mend) {
			t.Errorf("%+v: got %v, want an error that names %s", options, err, mend)
		}
	}
}

// readBack prints each sentence's id, and its text as the rows spell it.
const readBack = `
import conllu, sys
for s in conllu.parse_incr(sys.stdin):
    assert [t["id"] for t in s] == list(range(1, len(s) + 1)), s
    assert all(t["lemma"] and t["upos"] != "_" and all((t["feats"] or {}).values()) for t in s), s
    text = "".join(t["form"] + ("" if t["misc"] == {"SpaceAfter": "No"} else " ") for t in s).strip()
    assert text == s.metadata["text"], s
    print(s.metadata["sent_id"], text)
`

func TestAnOutsideReaderAcceptsCoNLLU(t *testing.T) {
	python := os.Getenv("GOVDE_CONLLU_PYTHON")
	if python == "" {
		t.Skip("needs Python's conllu package: . .ci/env python")
	}
	in := "\ufeffDr. Kaya,\t3. kata\r\nçıktı.Sonra  \"%5 = _ mi?\" dedi.\n\n# | https://ornek.com/a?b=1\u00a0😀\n"
	want := "1 Dr. Kaya, 3. kata çıktı.\n2 Sonra \"%5 = _ mi?\" dedi.\n3 # | https://ornek.com/a?b=1 😀\n"
	cmd := exec.CommandContext(t.Context(), python, "-X", "utf8", "-c", readBack)
	cmd.Stdin = strings.NewReader(streamed(t, newLemmatizer(t), in, asCoNLLU))
	got, err := cmd.CombinedOutput()
	if err != nil || string(got) != want {
		t.Errorf("%v: got\n%s\nwant\n%s", err, got, want)
	}
}
