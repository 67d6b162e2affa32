package proofread

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// maxDiffLine bounds a line, which a diff has to hold whole.
const maxDiffLine = 16 << 20

// Diff writes the changes that Fix would make, as a unified diff of the file name.
func (p *Proofreader) Diff(ctx context.Context, w io.Writer, r io.Reader, name string) error {
	d := differ{w: w, label: name}
	if strings.Contains(name, " ") {
		d.label += "\t" // which tells patch where the name ends
	}
	return p.read(ctx, r, func(piece part, found []finding) error {
		for _, f := range found {
			if f.certain {
				d.edits = append(d.edits, udiff.Edit{Start: len(d.held) + f.start, End: len(d.held) + f.end, New: f.best.Text})
			}
		}
		d.held = append(d.held, piece.text...)
		if piece.last {
			return d.flush(len(d.held), true)
		}
		if err := d.flush(bytes.LastIndexByte(d.held, '\n')+1, false); err != nil {
			return err
		}
		if len(d.held) > maxDiffLine {
			return fmt.Errorf("%s: line %d is longer than %d MiB, which is too long for a diff", name, d.lines+1, maxDiffLine>>20)
		}
		return nil
	})
}

// A differ writes one diff, a few lines at a time.
type differ struct {
	w       io.Writer
	label   string
	held    []byte       // the text that is not yet compared
	edits   []udiff.Edit // to held
	lines   int          // before held
	started bool         // the header is written
}

// flush writes the hunks of held[:end], which is whole lines.
func (d *differ) flush(end int, last bool) error {
	if end == 0 {
		return nil
	}
	count, _ := slices.BinarySearchFunc(d.edits, end, func(e udiff.Edit, end int) int { return e.Start - end })
	old := string(d.held[:end])
	diff, err := udiff.ToUnifiedDiff(d.label, d.label, old, d.edits[:count], udiff.DefaultContextLines)
	if err != nil {
		return err
	}
	for _, hunk := range diff.Hunks {
		balance(hunk, d.lines == 0, last)
		hunk.FromLine += d.lines
		hunk.ToLine = hunk.FromLine // no correction adds or removes a line
	}
	out := diff.String()
	if d.started {
		out = out[max(strings.Index(out, "\n@@")+1, 0):]
	}
	d.started = d.started || out != ""
	d.lines += strings.Count(old, "\n")
	d.held = slices.Delete(d.held, 0, end)
	d.edits = slices.Delete(d.edits, 0, count)
	for i := range d.edits {
		d.edits[i].Start -= end
		d.edits[i].End -= end
	}
	_, err = io.WriteString(d.w, out)
	return err
}

// balance gives a hunk as much context before as after. The edge of a part cuts
// context short, and patch would take that for the edge of the file.
func balance(hunk *udiff.Hunk, firstPart, lastPart bool) {
	before := slices.IndexFunc(hunk.Lines, func(l udiff.Line) bool { return l.Kind != udiff.Equal })
	after := 0
	for hunk.Lines[len(hunk.Lines)-1-after].Kind == udiff.Equal {
		after++
	}
	switch {
	case before < after && !firstPart:
		hunk.Lines = hunk.Lines[:len(hunk.Lines)-(after-before)]
	case after < before && !lastPart:
		hunk.Lines = hunk.Lines[before-after:]
		hunk.FromLine += before - after
	}
}
