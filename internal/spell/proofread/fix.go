package proofread

import (
	"context"
	"io"
)

// Fix writes the text with the corrections that are nearly certain.
func (p *Proofreader) Fix(ctx context.Context, w io.Writer, r io.Reader) error {
	var out []byte
	return p.read(ctx, r, func(piece part, found []finding) error {
		out = out[:0]
		at := 0
		for _, f := range found {
			if f.certain {
				out = append(out, piece.text[at:f.start]...)
				out = append(out, f.best.Text...)
				at = f.end
			}
		}
		out = append(out, piece.text[at:]...)
		_, err := w.Write(out)
		return err
	})
}
