// Package userdict turns a user's word file into a dictionary image, and opens
// such images. docs/dictionary.md gives the file's syntax.
package userdict

import (
	"fmt"
	"os"
	"strings"
	"sync"

	"github.com/govde-nlp/govde/internal/format/decode"
	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/lang/grammar"
	"github.com/govde-nlp/govde/internal/lang/turkish"
)

// Dictionary is the built-in language with a user's changes.
type Dictionary struct {
	Image    *automaton.Image
	Warnings []string

	mu        sync.Mutex
	converted map[target]*automaton.Image
}

// A target is what an image is compiled for.
type target struct {
	convention grammar.Convention
	greedy     bool
}

// For returns the image for a convention, or for the greedy walk, whose trie a user's
// image lacks. Any but the dictionary's own is compiled from its source, once.
func (d *Dictionary) For(c grammar.Convention, greedy bool) (*automaton.Image, error) {
	if c == d.Image.Convention() && !greedy {
		return d.Image, nil
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if image, ok := d.converted[target{c, greedy}]; ok {
		return image, nil
	}
	other, err := compile("the dictionary", c, automaton.Changes{Source: d.Image.Source, Alone: d.Image.Alone != 0, Greedy: greedy})
	if err != nil {
		return nil, err
	}
	if d.converted == nil {
		d.converted = map[target]*automaton.Image{}
	}
	d.converted[target{c, greedy}] = other.Image
	return other.Image, nil
}

// OtherConvention is the warning for an image that is used in the convention c, and
// was built for the other.
func OtherConvention(name string, c grammar.Convention) string {
	return fmt.Sprintf("%s: it was built for another convention, and is compiled at every start for %s; run govde dict build --convention %[2]s on it", name, c)
}

// An image from this size on is mapped, not read. It then stays mapped for the
// life of the process, since lemmas point into it.
const mappedFrom = 32 << 20

// MaxBytes bounds a word file or an image that is read into memory.
const MaxBytes = 256 << 20

// Open reads a word file or an image, either of which may be gzipped, for a convention.
// If that is zero, an image keeps its own, and a word file gets the default.
func Open(path string, c grammar.Convention) (*Dictionary, error) {
	var notes []string
	data, err := load(path, func(note string) { notes = append(notes, path+": "+note) })
	if err != nil {
		return nil, err
	}
	d, err := Read(path, data, c)
	if err == nil {
		d.Warnings = append(notes, d.Warnings...)
	}
	return d, err
}

func load(path string, note func(string)) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	var head [8]byte
	if info, err := f.Stat(); err == nil && info.Size() >= mappedFrom {
		if _, err := f.ReadAt(head[:], 0); err == nil && automaton.IsImage(head[:]) {
			if data, err := mapFile(f, info.Size()); err == nil {
				return data, nil
			}
		}
	}
	data, err := decode.ReadAll(f, MaxBytes, automaton.IsImage, decode.Options{Note: note})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return data, nil
}

// Read is Open for a file's decoded contents, which it keeps. An image that was built on
// another grammar or other roots, or for another convention, is compiled again from its source.
func Read(name string, data []byte, c grammar.Convention) (*Dictionary, error) {
	image, err := automaton.Open(data)
	if err != nil {
		return Rebuild(name, data, false, c)
	}
	base, err := automaton.Open(turkish.Image(image.Convention()))
	if err != nil {
		return nil, err
	}
	current := image.Base == base.File.Checksum()
	if current && (c == 0 || c == image.Convention()) {
		if err := image.Verify(base); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		return &Dictionary{Image: image}, nil
	}
	d, err := Rebuild(name, data, false, c)
	if err != nil {
		return nil, err
	}
	warning := name + ": it was built with another version of the language, and is compiled at every start; run govde dict build on it"
	if current {
		warning = OtherConvention(name, c)
	}
	d.Warnings = append(d.Warnings, warning)
	return d, nil
}

// Rebuild is Build for the contents of a word file, or of an image, whose source it takes.
func Rebuild(name string, data []byte, alone bool, c grammar.Convention) (*Dictionary, error) {
	if !automaton.IsImage(data) {
		return Build(name, string(data), alone, c)
	}
	image, err := automaton.Open(data)
	if err == nil {
		err = image.File.Verify()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return Build(name, image.Source, alone || image.Alone != 0, c)
}

// Entries returns how many lines of the source hold an entry.
func (d *Dictionary) Entries() (n int) {
	for line := range strings.Lines(d.Image.Source) {
		n += min(len(fields(line)), 1)
	}
	return n
}
