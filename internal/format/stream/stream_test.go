package stream

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"

	"github.com/govde-nlp/govde/internal/text"
)

// TestMain fixes the seed, so that a run can be repeated; -rapid.seed overrides it.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

type workerFunc func(dst []byte, p Piece) ([]byte, error)

func (f workerFunc) Process(dst []byte, p Piece) ([]byte, error) { return f(dst, p) }

func always(f workerFunc) func() Worker { return func() Worker { return f } }

func echo(dst []byte, p Piece) ([]byte, error) { return append(dst, p.Text[p.From:p.To]...), nil }

// describe writes, for each token but punctuation, all that a piece promises: its
// place in the line, its bytes, and its neighbours within reach.
func describe(cfg Config) workerFunc {
	return func(dst []byte, p Piece) ([]byte, error) {
		if cap(p.Text)-len(p.Text) < Padding {
			return nil, errors.New("no padding")
		}
		spans := newCutter(nil, cfg).split(nil, p.Text)
		separate, lineStart, first := p.Continued, -p.Offset, 0
		if !p.Continued {
			dst = append(dst, cfg.Opening...)
		}
		for i, s := range spans {
			if int(s.Start) < p.From || int(s.Start) >= p.To || s.Kind == text.Punct {
				continue
			}
			if s.Kind == text.Newline {
				dst = append(dst, '\n')
				if int(s.End) < len(p.Text) {
					dst = append(dst, cfg.Opening...)
				}
				separate, lineStart, first = false, int64(s.End), i+1
				continue
			}
			if separate {
				dst = append(dst, cfg.Separator)
			}
			separate = true
			dst = fmt.Append(dst, int64(s.Start)-lineStart)
			for _, n := range spans[max(first, i-2):min(len(spans), i+3)] {
				if n.Kind == text.Newline {
					break
				}
				if n.Start+text.Reach >= s.Start && n.End <= s.End+text.Reach {
					dst = fmt.Appendf(dst, "/%d:%x", n.Kind, crc32.ChecksumIEEE(p.Text[n.Start:n.End]))
				}
			}
		}
		return dst, nil
	}
}

// checkAgainstWhole compares a run over r, which reads input, with one piece that holds it all.
func checkAgainstWhole(t rapid.TB, input string, r io.Reader, cfg Config) {
	var want []byte
	if input != "" {
		whole := append(newBuffer(len(input) + 1)[:0], strings.TrimSuffix(input, "\n")+"\n"...)
		want, _ = describe(cfg)(nil, Piece{Text: whole, To: len(whole)})
	}
	var got bytes.Buffer
	if err := Run(context.Background(), &got, r, cfg, always(describe(cfg))); err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(got.Bytes(), want) {
		t.Fatalf("got\n%.2000s\nwant\n%.2000s", got.Bytes(), want)
	}
}

// choppy cycles through read sizes.
type choppy struct {
	r     io.Reader
	sizes []int
	calls int
}

func (c *choppy) Read(p []byte) (int, error) {
	c.calls++
	return c.r.Read(p[:min(len(p), c.sizes[c.calls%len(c.sizes)])])
}

func TestOutputIgnoresTheCuts(t *testing.T) {
	fragment := rapid.SampledFrom([]string{
		"a", "ş", "kitap ", "Dr. ", "ornek.com", "http://", "ab.", "1", ".", ",", ", ", "-", "’", "😀", " ", "\t",
		"\u2009", "\u00ad", "\xff", "\xe2\x80", "\n",
	})
	repeats := rapid.SampledFrom([]int{1, 1, 1, 1, 2, 3, 50, 127, 255, 256, 257, 700, 3000})
	run := rapid.Custom(func(t *rapid.T) string {
		return strings.Repeat(fragment.Draw(t, "fragment"), repeats.Draw(t, "repeats"))
	})
	rapid.Check(t, func(t *rapid.T) {
		input := strings.Join(rapid.SliceOfN(run, 10, 60).Draw(t, "runs"), "")
		cfg := Config{
			Threads:   rapid.IntRange(1, 5).Draw(t, "threads"),
			Fields:    rapid.Bool().Draw(t, "fields"),
			PieceSize: rapid.IntRange(MinPieceSize, 3*MinPieceSize).Draw(t, "size"),
			Separator: ',',
			Opening:   rapid.SampledFrom([]string{"", "["}).Draw(t, "opening"),
		}
		sizes := rapid.SliceOfN(rapid.IntRange(1, 10000), 1, 4).Draw(t, "reads")
		checkAgainstWhole(t, input, &choppy{r: iotest.DataErrReader(strings.NewReader(input)), sizes: sizes}, cfg)
	})
}

func TestEdges(t *testing.T) {
	gap, long := strings.Repeat(" ", 5000), strings.Repeat("a", 5000)
	for _, input := range []string{
		"", "\n", "a", "a\n\n", gap, gap + "a b", "a" + gap + "b", gap + "a\n" + gap + "b\n", long, long + "\n" + long,
		"a" + gap + "\n" + gap + "b",
		"ve " + strings.Repeat("ş", text.MaxToken/2+3000) + " ve " + long + " ve",
	} {
		for _, fields := range []bool{false, true} {
			cfg := Config{Threads: 2, Fields: fields, PieceSize: MinPieceSize, Separator: ' ', Opening: "["}
			checkAgainstWhole(t, input, strings.NewReader(input), cfg)
		}
	}
}

func eachThreads(t *testing.T, f func(t *testing.T, cfg Config)) {
	for _, threads := range []int{1, 4} {
		t.Run(fmt.Sprint(threads), func(t *testing.T) { f(t, Config{Threads: threads, PieceSize: MinPieceSize}) })
	}
}

func TestAnswersEachLineAndStopsWhileReading(t *testing.T) {
	eachThreads(t, func(t *testing.T, cfg Config) {
		in, feed := io.Pipe()
		defer in.Close()
		answers, out := io.Pipe()
		ctx, cancel := context.WithCancel(t.Context())
		done := make(chan error)
		go func() { done <- Run(ctx, out, in, cfg, always(echo)) }()

		lines := bufio.NewReader(answers)
		for _, line := range []string{"bir\n", "\n", strings.Repeat("a", 5000) + "\n", strings.Repeat("ve ", 5000) + "\n"} {
			go io.WriteString(feed, line) //nolint:errcheck // the answer shows that it arrived
			if got, err := lines.ReadString('\n'); got != line {
				t.Fatalf("got %q, %v; want %q", got, err, line)
			}
		}
		cancel()
		if err := <-done; !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	})
}

var errBroken = errors.New("broken")

func TestWriteErrorStopsWhileReading(t *testing.T) {
	eachThreads(t, func(t *testing.T, cfg Config) {
		idle, _ := io.Pipe()
		defer idle.Close()
		answers, out := io.Pipe()
		answers.CloseWithError(errBroken)
		err := Run(t.Context(), out, io.MultiReader(strings.NewReader("bir\n"), idle), cfg, always(echo))
		if !errors.Is(err, errBroken) {
			t.Errorf("got %v", err)
		}
	})
}

func TestReadErrorKeepsEarlierOutput(t *testing.T) {
	eachThreads(t, func(t *testing.T, cfg Config) {
		input := strings.Repeat("bir iki\n", 2000) + "yarım"
		var out strings.Builder
		err := Run(t.Context(), &out, io.MultiReader(strings.NewReader(input), iotest.ErrReader(errBroken)), cfg, always(echo))
		if !errors.Is(err, errBroken) || out.String() != input+"\n" {
			t.Errorf("got %d of %d bytes and %v", out.Len(), len(input)+1, err)
		}
	})
}

func TestWorkerErrorKeepsEarlierOutput(t *testing.T) {
	eachThreads(t, func(t *testing.T, cfg Config) {
		good := strings.Repeat("bir iki\n", 10*MinPieceSize/8)
		var out strings.Builder
		err := Run(t.Context(), &out, strings.NewReader(good+"!\n"+good), cfg, always(func(dst []byte, p Piece) ([]byte, error) {
			if p.Text[0] == '!' {
				return nil, errBroken
			}
			return echo(dst, p)
		}))
		if !errors.Is(err, errBroken) || out.String() != good {
			t.Errorf("got %d of %d bytes and %v", out.Len(), len(good), err)
		}
	})
}

type stalled struct{}

func (stalled) Read([]byte) (int, error) { return 0, nil }

func TestReaderWithoutProgress(t *testing.T) {
	if err := Run(t.Context(), io.Discard, stalled{}, Config{}, nil); !errors.Is(err, io.ErrNoProgress) {
		t.Errorf("got %v", err)
	}
}

func TestMemoryIsBounded(t *testing.T) {
	for name, unit := range map[string]string{
		"words":       strings.Repeat("kitaplar ", 1<<17),
		"spaces":      strings.Repeat(" ", 1<<20),
		"one token":   strings.Repeat("a", 1<<20),
		"long tokens": strings.Repeat("a", 10<<20) + " ",
	} {
		var parts []io.Reader
		for range 64 << 20 / len(unit) {
			parts = append(parts, strings.NewReader(unit))
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		err := Run(t.Context(), io.Discard, io.MultiReader(parts...), Config{Threads: 2}, always(func(dst []byte, p Piece) ([]byte, error) {
			return append(append(dst, p.Text[p.From:p.To]...), p.Text[p.From:p.To]...), nil
		}))
		runtime.ReadMemStats(&after)
		if total := (after.TotalAlloc - before.TotalAlloc) >> 20; err != nil || total > 45 {
			t.Errorf("%s: allocated %d MiB in all; error %v", name, total, err)
		}
	}
}
