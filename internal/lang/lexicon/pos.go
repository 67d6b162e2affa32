package lexicon

// POS is a Universal Dependencies part of speech. Images store the numbers,
// so new values go at the end.
type POS uint8

// The parts of speech. None stands for "no change" in a derivation.
//
//kernel:export POS_
const (
	None POS = iota
	Noun
	Propn
	Adj
	Adv
	Verb
	Aux
	Pron
	Det
	Num
	Adp
	Cconj
	Sconj
	Part
	Intj
	Punct
	Sym
	X
	NumPOS
)

var posNames = [NumPOS]string{
	"", "NOUN", "PROPN", "ADJ", "ADV", "VERB", "AUX", "PRON", "DET", "NUM",
	"ADP", "CCONJ", "SCONJ", "PART", "INTJ", "PUNCT", "SYM", "X",
}

func (p POS) String() string {
	if p >= NumPOS {
		return "X"
	}
	return posNames[p]
}

// ParsePOS returns the part of speech with that name, or None.
func ParsePOS(name string) POS {
	for p, n := range posNames {
		if n == name {
			return POS(p)
		}
	}
	return None
}
