package stream

import "io"

// A joiner writes the pieces' output in order, and drops the separator before a
// line's first item, as [Config] describes.
type joiner struct {
	w         io.Writer
	separator byte
	opening   int  // bytes that a line's output has before its first item
	hasItem   bool // of the line that the next piece may continue
}

func (j *joiner) write(out []byte, continued bool) error {
	switch {
	case !continued:
		// A piece that the next one continues holds part of a single line, so this
		// is right whenever it matters.
		j.hasItem = len(out) > j.opening
	case !j.hasItem && j.separator != 0 && len(out) > 0 && out[0] == j.separator:
		out, j.hasItem = out[1:], true
	}
	if len(out) == 0 {
		return nil
	}
	n, err := j.w.Write(out)
	if err == nil && n < len(out) {
		return io.ErrShortWrite
	}
	return err
}
