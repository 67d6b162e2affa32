package inflect

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/govde-nlp/govde/internal/lang/lexicon"
)

// rules is inflection.txt, whose comments explain the fields.
type rules struct {
	numbers, letters, signs, names, finals map[string]string
	zeros                                  map[int]string

	clusters, possessed, standard, variant, unchanged, voiced, front []string

	table [][]string // the suffixes of each row
}

func parseRules(src string) (*rules, error) {
	r := &rules{
		numbers: map[string]string{}, letters: map[string]string{}, signs: map[string]string{},
		names: map[string]string{}, finals: map[string]string{}, zeros: map[int]string{},
	}
	words := map[string]map[string]string{"number": r.numbers, "letter": r.letters, "sign": r.signs, "name": r.names, "final": r.finals}
	lists := map[string]*[]string{
		"clusters": &r.clusters, "possessed": &r.possessed, "standard": &r.standard, "variant": &r.variant,
		"unchanged": &r.unchanged, "voiced": &r.voiced, "front": &r.front,
	}
	for n, f := range lexicon.Lines(src) {
		kind, args := f[0], f[1:]
		switch {
		case words[kind] != nil && len(args) == 2:
			words[kind][args[0]] = args[1]
		case lists[kind] != nil:
			*lists[kind] = append(*lists[kind], args...)
		case kind == "zeros" && len(args) == 2:
			count, err := strconv.Atoi(args[0])
			if err != nil {
				return nil, fmt.Errorf("inflection.txt:%d: %w", n, err)
			}
			r.zeros[count] = args[1]
		case kind == "table":
			r.table = append(r.table, product(args)...)
		default:
			return nil, fmt.Errorf("inflection.txt:%d: unknown or incomplete rule %q", n, kind)
		}
	}
	return r, nil
}

// product returns every way to take one choice from each slot.
func product(slots []string) [][]string {
	if len(slots) == 0 {
		return [][]string{nil}
	}
	var rows [][]string
	for choice := range strings.SplitSeq(slots[0], ",") {
		suffixes := strings.Split(choice, "+")
		if choice == "-" {
			suffixes = nil
		}
		for _, rest := range product(slots[1:]) {
			rows = append(rows, slices.Concat(suffixes, rest))
		}
	}
	return rows
}
