package cli

import (
	"io"
	"os"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"
)

// longInput is the size from which a job may last long enough to want a bar.
const longInput = 16 << 20

// progress is a bar on standard error that counts bytes read. A nil one shows nothing.
type progress struct {
	display *mpb.Progress
	bar     *mpb.Bar
}

// startProgress returns a bar if the inputs are long, their size is known, and the
// terminal is not showing the output.
func startProgress(inputs []input) *progress {
	if textSize(inputs) < longInput || !isTerminal(os.Stderr) || isTerminal(os.Stdout) || os.Getenv("TERM") == "dumb" {
		return nil
	}
	var total int64
	for _, in := range inputs {
		if in.size < 0 {
			return nil
		}
		total += in.size
	}
	display := mpb.New(mpb.WithOutput(os.Stderr))
	return &progress{display, display.AddBar(total,
		mpb.BarRemoveOnComplete(),
		mpb.PrependDecorators(decor.CountersKibiByte("% .0f / % .0f")),
		mpb.AppendDecorators(decor.Percentage(), decor.AverageETA(decor.ET_STYLE_GO, decor.WCSyncSpace)),
	)}
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// track returns a reader that advances the bar.
func (p *progress) track(r io.Reader) io.Reader {
	if p == nil {
		return r
	}
	return tracked{r, p.bar}
}

// stop erases the bar, so that an error message gets a clean line.
func (p *progress) stop() {
	if p != nil {
		p.bar.Abort(true)
		p.display.Wait()
	}
}

type tracked struct {
	r   io.Reader
	bar *mpb.Bar
}

func (t tracked) Read(p []byte) (int, error) {
	n, err := t.r.Read(p)
	t.bar.IncrBy(n)
	return n, err
}
