package inflect

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/govde-nlp/govde/internal/lang/grammar"
	"github.com/govde-nlp/govde/internal/lang/turkish"
)

// A path is a stem with some suffixes.
type path struct {
	grammar.Start
	stem  *stem
	text  string
	cost  uint8
	named int // how many of the wanted names it has used
}

func (p *path) ends() bool { return p.State.Final && p.Sound.CanEnd() }

// isPlainerThan prefers the commoner suffixes, and then the shorter: gelin to geliniz.
func (p *path) isPlainerThan(o *path) bool {
	return cmp.Or(cmp.Compare(p.cost, o.cost), utf8.RuneCountInString(p.text)-utf8.RuneCountInString(o.text)) < 0
}

// A step is one spelling of an edge.
type step struct {
	*grammar.Edge
	grammar.Spelling
}

// steps yields what may follow a path in the standard language.
func (in *Inflector) steps(p path, wanted func(*grammar.Edge) bool) iter.Seq[step] {
	return func(yield func(step) bool) {
		for i := range p.State.Edges {
			e := &p.State.Edges[i]
			if e.Cost >= grammar.FarFetched || p.cost+e.Cost > grammar.MaxCost || !wanted(e) {
				continue
			}
			for _, spelled := range in.grammar.Spell(e, p.Sound) {
				if !yield(step{e, spelled}) {
					return
				}
			}
		}
	}
}

func anyEdge(*grammar.Edge) bool { return true }

func (p path) then(s step) path {
	if s.Text != "" && p.text == p.stem.text && p.stem.apostrophe.standsBefore(s.Suffix) {
		p.text += "'"
	}
	p.text += s.Text
	p.cost += s.Cost
	p.Start = grammar.Start{State: s.Next, Sound: s.Sound}
	return p
}

// follow visits every path whose suffixes with letters are the first of the names.
func (in *Inflector) follow(p path, names []string, visit func(path)) {
	visit(p)
	isNext := func(e *grammar.Edge) bool {
		return p.named < len(names) && e.Suffix != nil && e.Suffix.Name == names[p.named]
	}
	for s := range in.steps(p, func(e *grammar.Edge) bool { return isNext(e) || e.Silent() }) {
		next := p.then(s)
		if isNext(s.Edge) {
			next.named++
		}
		in.follow(next, names, visit)
	}
}

// begin returns a stem's path. It has used the names of the suffixes that are in the lemma already.
func begin(s *stem, names []string) path {
	p := path{Start: s.Start, stem: s, text: s.text}
	if s.isNamedIn(names) {
		p.named = len(s.holds)
	}
	return p
}

// best returns the standard form among those that a group of stems gives.
func (in *Inflector) best(group []stem, names []string) (path, bool) {
	var found []path
	for i := range group {
		var cheapest *path
		in.follow(begin(&group[i], names), names, func(p path) {
			if p.named == len(names) && p.ends() && (cheapest == nil || p.isPlainerThan(cheapest)) {
				cheapest = &p
			}
		})
		if cheapest != nil {
			found = append(found, *cheapest)
		}
	}
	if len(found) == 0 {
		return path{}, false
	}
	return slices.MinFunc(found, func(a, b path) int {
		order := cmp.Or(
			cmp.Compare(a.stem.standing, b.stem.standing),
			cmp.Compare(a.stem.spelling, b.stem.spelling),
			cmp.Compare(a.cost, b.cost))
		if order != 0 || a.text == b.text {
			return order
		}
		return cmp.Compare(rarity(a.text), rarity(b.text))
	}), true
}

var rarities = sync.OnceValue(func() map[string]int {
	all := map[string]int{}
	for form, n := range turkish.Forms() {
		all[form] = n
	}
	return all
})

// rarity settles what the rules leave open, such as the choice between two homographs.
func rarity(form string) int { return cmp.Or(rarities()[form], math.MaxInt) }

// explain says where a chain that no stem allows goes wrong, and what may come there.
// Every lemma has some stem, if only a guessed one.
func (in *Inflector) explain(r request, stems []stem) error {
	var furthest []path
	for i := range stems {
		in.follow(begin(&stems[i], r.suffixes), r.suffixes, func(p path) { furthest = append(furthest, p) })
	}
	used := slices.MaxFunc(furthest, func(a, b path) int { return a.named - b.named }).named
	var next []string
	for _, p := range furthest {
		for s := range in.steps(p, anyEdge) {
			if p.named == used && s.Suffix != nil && s.Text != "" {
				next = append(next, s.Suffix.Name)
			}
		}
	}
	slices.Sort(next)
	mend := "nothing may come next"
	if len(next) > 0 {
		mend = "next may come " + strings.Join(slices.Compact(next), ", ")
	}
	before := strings.Join(append([]string{r.lemma}, r.suffixes[:used]...), " ")
	switch {
	case used == len(r.suffixes):
		return fmt.Errorf("%q is not yet a word; %s", before, mend)
	case in.grammar.Suffix(r.suffixes[used]) == nil:
		return fmt.Errorf("there is no morpheme %.40q; after %q, %s", r.suffixes[used], before, mend)
	}
	return fmt.Errorf("%s cannot follow %q; %s", r.suffixes[used], before, mend)
}
