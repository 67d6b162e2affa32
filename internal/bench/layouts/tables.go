package layouts

import "slices"

// An arrangement is where a node's fields lie.
type arrangement int

const (
	structs  arrangement = iota // side by side
	separate                    // each field in a buffer of its own
	columns                     // one buffer, field after field
)

// A layout is one of the study's rows, and names its kernel in walk.cl.
type layout struct {
	name, kernel string
	arrangement  arrangement
	compact      bool
	breadthFirst bool
}

var study = []layout{
	{"Array of structs", "full_structs", structs, false, false},
	{"Separate arrays", "full_separate", separate, false, false},
	{"Struct of arrays", "full_columns", columns, false, false},
	{"Compact array of structs", "compact_structs", structs, true, false},
	{"Compact separate arrays", "compact_separate", separate, true, false},
	{"Compact struct of arrays, pre-order", "compact_columns", columns, true, false},
	{"Compact struct of arrays, shared state", "shared_state", columns, true, false},
	{"Compact struct of arrays, shared state, breadth-first", "breadth_first", columns, true, true},
}

// tables is the trie in one layout. Node 0 is the root.
type tables struct {
	nodes   int
	letters []uint8    // the keys
	edges   []uint32   // each node's children, as a run of node numbers
	fields  [][]uint32 // a buffer each
}

func (l layout) flatten(root *node) tables {
	order := preOrder(nil, root)
	if l.breadthFirst {
		order = order[:1]
		for i := 0; i < len(order); i++ {
			order = append(order, order[i].children...)
		}
	}
	numbers := make(map[*node]uint32, len(order))
	for i, n := range order {
		numbers[n] = uint32(i)
	}
	t := tables{nodes: len(order)}
	var records []uint32
	for _, n := range order {
		var droppable uint32
		if n.droppable {
			droppable = 1
		}
		// In the order of Trie in walk.cl.
		records = append(records, uint32(len(t.letters)), uint32(len(n.key)), uint32(n.voiced[0])|uint32(n.voiced[1])<<8,
			droppable, uint32(len(t.edges)), uint32(len(n.children)))
		if l.compact {
			records = append(records, n.headword())
		} else {
			records = append(records, n.noun, n.verb, n.infinitive)
		}
		t.letters = append(t.letters, n.key...)
		for _, c := range n.children {
			t.edges = append(t.edges, numbers[c])
		}
	}
	switch l.arrangement {
	case structs:
		t.fields = [][]uint32{records}
	case separate:
		t.fields = transpose(records, t.nodes)
	case columns:
		t.fields = [][]uint32{slices.Concat(transpose(records, t.nodes)...)}
	}
	return t
}

func preOrder(order []*node, n *node) []*node {
	order = append(order, n)
	for _, c := range n.children {
		order = preOrder(order, c)
	}
	return order
}

// transpose turns n records into an array for each field.
func transpose(records []uint32, n int) [][]uint32 {
	fields := make([][]uint32, len(records)/n)
	for f := range fields {
		fields[f] = make([]uint32, n)
		for i := range n {
			fields[f][i] = records[i*len(fields)+f]
		}
	}
	return fields
}
