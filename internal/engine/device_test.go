package engine

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/bench/sample"
	"github.com/govde-nlp/govde/internal/device"
	"github.com/govde-nlp/govde/internal/device/devicetest"
	"github.com/govde-nlp/govde/internal/sys/flat"
)

// scraps are what the tokenizer's rules look at.
var scraps = strings.Split("a|e|T|ş|İ|I|ev|Dr|vb|com|tr|www|http|://|@|.|.|.|...|,|-|-|_|+|/|=|(|)|?|:|'|’|‘|`|“|…|–|₺|%|1|23|٣|×|\u0301|\u00ad|\u200d|\u00a0|"+
	"😀|Ж|\xff|\xc3|\xe2\x80|\xed\xa0\x80|\xe0\x80\x80|\x00|\t| | | | |\n", "|")

func TestDevicesSplitAsTheProcessorDoes(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	var b strings.Builder
	for range 200_000 {
		b.WriteString(scraps[r.IntN(len(scraps))])
	}
	for r := rune(0x2000); r < 0x2100; r++ {
		b.WriteString(" ev" + string(r) + "de " + string(r))
	}
	devicetest.Run(t, func(t *testing.T, d device.Device) {
		host, card := newEngine(t, Config{}), newEngine(t, Config{Device: d})
		if _, done, err := card.Acquire().readOnDevice([]byte(b.String()), nil, func([]rank.Token) {}); !done {
			t.Fatalf("the device left the text to the processor: %v", err)
		}
		// The others are beyond the device: too many tokens, a huge field, a rare character.
		for _, in := range []string{b.String(), "", " ", "a", strings.Repeat("!", 1<<18+1), "ev " + strings.Repeat("ab-", 5000), "ev\U00020000 \U000e0041ev"} {
			checkSame(t, "tsv", run(t, card, in, StreamConfig{Format: TSV}), run(t, host, in, StreamConfig{Format: TSV}))
		}
	})
}

func TestDevicesHonourOptions(t *testing.T) {
	in := sample.Messy(6, 12) + "gözlüksüzdüü gözlüksüzdü\n"
	devicetest.Run(t, func(t *testing.T, d device.Device) {
		c := Config{FixTypos: true, StopWords: true, NoASCII: true}
		host := newEngine(t, c)
		c.Device = d
		card := newEngine(t, c)
		checkSame(t, "tsv", run(t, card, in, StreamConfig{Format: TSV}), run(t, host, in, StreamConfig{Format: TSV}))
		want, _, _ := host.AppendSpans(t.Context(), nil, []byte(in))
		if got, _, err := card.AppendSpans(t.Context(), nil, []byte(in)); err != nil || !slices.Equal(got, want) {
			t.Errorf("the spans differ (%v)", err)
		}
	})
}

func TestDevicesFillCoNLLUInTheTreebankConvention(t *testing.T) {
	const in = "1\töldürdü\t_\t_\t_\t_\t_\t_\t_\t_\n\n"
	devicetest.Run(t, func(t *testing.T, d device.Device) {
		card := newEngine(t, Config{Device: d})
		var out strings.Builder
		if err := card.FillCoNLLU(t.Context(), &out, strings.NewReader(in)); err != nil || !strings.Contains(out.String(), "\töl\t") {
			t.Errorf("got %q (%v)", &out, err)
		}
		unused := newEngine(t, Config{Device: d})
		for _, e := range []*Engine{card, unused} {
			e.Close()
			if err := e.FillCoNLLU(t.Context(), &out, strings.NewReader(in)); !errors.Is(err, device.ErrClosed) {
				t.Errorf("a closed engine gives %v", err)
			}
		}
	})
}

func TestDevicesShareEqualWords(t *testing.T) {
	packed, ends := pack(slices.Repeat(strings.Fields(formedWords()+sample.Messy(4, 1000)), 100))
	want, got := make([]rank.ID, len(ends)), make([]rank.ID, len(ends))
	if _, err := newEngine(t, Config{}).Batch(t.Context(), want, packed, ends); err != nil || len(ends) <= 8*shareFrom {
		t.Fatal(err, len(ends))
	}
	devicetest.Run(t, func(t *testing.T, d device.Device) {
		if _, err := newEngine(t, Config{Device: d}).Batch(t.Context(), got, packed, ends); err != nil || !slices.Equal(got, want) {
			t.Errorf("the batches differ (%v)", err)
		}
	})
}

func TestSpansAreTheStreamsLemmas(t *testing.T) {
	in := withLongLine(sample.Messy(7, 3000))
	e := newEngine(t, Config{Threads: 3})
	spans, _, err := e.AppendSpans(t.Context(), []Span{{}}, []byte(in))
	if err != nil {
		t.Fatal(err)
	}
	var got []byte
	for _, s := range spans[1:] {
		got = append(rank.AppendLemma(got, e.Image, s.ID, []byte(in[s.Start:s.End])), ' ')
	}
	checkSame(t, "lemmas", strings.Join(strings.Fields(string(got)), "\n"), strings.Join(strings.Fields(run(t, e, in, StreamConfig{})), "\n"))
}

func TestDevicesTakePinnedAndFaultyBatches(t *testing.T) {
	packed, ends := pack(strings.Fields(sample.Messy(8, 500)))
	want := make([]rank.ID, len(ends))
	if _, err := newEngine(t, Config{}).Batch(t.Context(), want, packed, ends); err != nil {
		t.Fatal(err)
	}
	devicetest.Run(t, func(t *testing.T, d device.Device) {
		memory, err := d.NewHostBuffer(8*len(ends) + len(packed))
		if err != nil {
			t.Fatal(err)
		}
		defer memory.Free()
		b := memory.Bytes()
		ids, pinnedEnds, pinned := flat.Records[rank.ID](b[:4*len(ends)]), flat.Records[uint32](b[4*len(ends):8*len(ends)]), b[8*len(ends):]
		copy(pinnedEnds, ends)
		copy(pinned, packed)
		card := newEngine(t, Config{Device: d})
		if _, err := card.Batch(t.Context(), ids, pinned, pinnedEnds); err != nil || !slices.Equal(ids, want) || !d.Pinned(pinned) || d.Pinned(packed) {
			t.Errorf("the batches differ (%v)", err)
		}
		for _, at := range []int{1, len(ends) / 2, len(ends) - 1} {
			for _, end := range []uint32{0, uint32(len(packed)) + 1, 1 << 31} {
				faulty := slices.Clone(ends)
				faulty[at] = end
				if _, err := card.Batch(t.Context(), ids, packed, faulty); err == nil {
					t.Errorf("word %d may end at %d", at, end)
				}
			}
		}
	})
}

// failing is a device whose queues fail after some waits.
type failing struct {
	device.Device
	waits *atomic.Int64
}

type failingQueue struct {
	device.Queue
	waits *atomic.Int64
}

var errLost = errors.New("CUDA_ERROR_LAUNCH_FAILED")

func (d failing) NewQueue() (device.Queue, error) {
	q, err := d.Device.NewQueue()
	return failingQueue{q, d.waits}, err
}

func (q failingQueue) Wait() error {
	if err := q.Queue.Wait(); err != nil || q.waits.Add(-1) >= 0 {
		return err
	}
	return errLost
}

func TestDevicesThatFail(t *testing.T) {
	in, small := sample.Messy(9, 2000), StreamConfig{PieceSize: 8 << 10}
	packed, ends := pack(strings.Fields(in))
	host, want, got := newEngine(t, Config{}), make([]rank.ID, len(ends)), make([]rank.ID, len(ends))
	if _, err := host.Batch(t.Context(), want, packed, ends); err != nil {
		t.Fatal(err)
	}
	devicetest.Run(t, func(t *testing.T, d device.Device) {
		var warnings atomic.Int64
		after := func(waits int64, fallback func(error)) *Engine {
			f := failing{d, new(atomic.Int64)}
			f.waits.Store(waits)
			return newEngine(t, Config{Device: f, Fallback: fallback})
		}
		warn := func(error) { warnings.Add(1) }
		if err := after(9, nil).Stream(t.Context(), new(strings.Builder), strings.NewReader(in), small); !errors.Is(err, errLost) {
			t.Errorf("without a fallback: %v", err)
		}
		if _, _, err := after(3, nil).AppendSpans(t.Context(), nil, []byte(in)); !errors.Is(err, errLost) {
			t.Errorf("spans without a fallback: %v", err)
		}
		checkSame(t, "part-way", run(t, after(9, warn), in, small), run(t, host, in, small))
		if _, err := after(2, warn).Batch(t.Context(), got, packed, ends); err != nil || !slices.Equal(got, want) || warnings.Load() != 2 {
			t.Errorf("the batch differs (%v), or there were %d warnings", err, warnings.Load())
		}
	})
}

// A piece with a garbled character goes to the processor whole, so each line is a piece of its own.
func TestDevicesLeaveGarbledTextToTheProcessor(t *testing.T) {
	parts := strings.Fields("Ã Ä Å Â â § ± Ÿ » ” € ™ œ ˜ \u0080 \u0099 \ufffd ý ð a Ev '")
	devicetest.Run(t, func(t *testing.T, d device.Device) {
		r := rand.New(rand.NewPCG(5, 5))
		host, card := newEngine(t, Config{}), newEngine(t, Config{Device: d})
		lines := []string{"Ã§ocuklar", "evÂ\u00a0evler", "Ankaraâ€™ya", "â€œevler", "â\u0080\u009cevler", "ýþýklarý"}
		for range 150 {
			lines = append(lines, "ev"+parts[r.IntN(5)]+parts[r.IntN(len(parts))]+parts[r.IntN(len(parts))]+"de")
		}
		for _, line := range lines {
			for _, c := range []StreamConfig{{Format: TSV}, {Format: TSV, Fields: true}} {
				checkSame(t, line, run(t, card, line, c), run(t, host, line, c))
			}
		}
	})
}
