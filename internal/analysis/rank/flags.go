package rank

import (
	"cmp"
	"strings"
)

// Flags say how a reading was found.
type Flags uint8

// The flags of a reading.
//
//kernel:export FLAG_
const (
	Unknown   Flags = 1 << iota // the lemma is not in the dictionary
	Guess                       // and suffixes were taken off it
	ASCII                       // some letters were read as the Turkish ones that they stand for
	Corrected                   // the reading is of another spelling; set by the engine
)

// FlagNames names each bit of Flags.
var FlagNames = [...]string{"unknown", "guess", "ascii", "corrected"}

var flagStrings = func() (all [1 << len(FlagNames)]string) {
	for f := range all {
		var names []string
		for bit, name := range FlagNames {
			if f>>bit&1 != 0 {
				names = append(names, name)
			}
		}
		all[f] = cmp.Or(strings.Join(names, ","), "-")
	}
	return all
}()

// String joins the flags' names with commas; it is "-" if there are none.
func (f Flags) String() string { return flagStrings[int(f)%len(flagStrings)] }
