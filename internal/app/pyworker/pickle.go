package pyworker

import (
	"encoding/binary"
	"unsafe"
)

var pickleOrder = binary.LittleEndian

// The opcodes of Python's pickle format that a list of lists of strings needs.
const (
	opProtocol = 0x80
	opFrame    = 0x95
	opList     = ']'
	opMark     = '('
	opAppends  = 'e'
	opString   = 'X'
	opPut      = 'r'
	opGet      = 'j'
	opStop     = '.'

	pickleProtocol = 4
	pickleHeader   = 11 // the protocol, and a frame with its size
)

// A pickler writes lists of strings as a pickle, which Python reads in C: a loop in
// Python would take a third as long as finding the lemmas. A string that comes again
// is a reference to the reader's memo, so Python makes one object for it.
type pickler struct{ out []byte }

// begin starts a pickle, and its outermost list.
func (p *pickler) begin() {
	p.out = append(p.out[:0], opProtocol, pickleProtocol, opFrame, 0, 0, 0, 0, 0, 0, 0, 0)
	p.openList()
}

// end returns the pickle, which is valid until the next begin.
func (p *pickler) end() string {
	p.closeList()
	p.out = append(p.out, opStop)
	pickleOrder.PutUint64(p.out[pickleHeader-8:], uint64(len(p.out)-pickleHeader))
	return unsafe.String(&p.out[0], len(p.out))
}

func (p *pickler) openList()  { p.out = append(p.out, opList, opMark) }
func (p *pickler) closeList() { p.out = append(p.out, opAppends) }

// add adds a string to the list.
func (p *pickler) add(s string) {
	s = decodable(s)
	p.out = pickleOrder.AppendUint32(append(p.out, opString), uint32(len(s)))
	p.out = append(p.out, s...)
}

// put keeps the last string at a place in the memo.
func (p *pickler) put(place uint32) {
	p.out = pickleOrder.AppendUint32(append(p.out, opPut), place)
}

// get adds the string that was put at a place.
func (p *pickler) get(place uint32) {
	p.out = append(p.out, opGet, byte(place), byte(place>>8), byte(place>>16), byte(place>>24))
}
