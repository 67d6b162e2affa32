package grammar

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/govde-nlp/govde/internal/lang/lexicon"
)

// Parse reads the text of sounds.txt and suffixes.txt. A rule that starts with the
// word "headword" holds only in that convention.
func Parse(soundRules, suffixRules string, c Convention) (*Grammar, error) {
	s, err := parseSounds("sounds.txt", soundRules)
	if err != nil {
		return nil, err
	}
	p := parser{Grammar: &Grammar{sounds: s, Convention: c, suffixes: map[string]*Suffix{}, states: map[string]*State{}}}
	for _, f := range lexicon.Lines(suffixRules) {
		if f[0] == "state" && len(f) == 2 {
			p.states[f[1]] = &State{Name: f[1]}
		}
	}
	for p.line, p.fields = range lexicon.Lines(suffixRules) {
		if p.fields[0] != Headword.String() || len(p.fields) == 1 {
			p.parseLine()
		} else if c == Headword {
			p.fields = p.fields[1:]
			p.parseLine()
		}
	}
	if p.Name == nil || p.Guess == nil || p.compound[0] == nil {
		p.errs = append(p.errs, errors.New("suffixes.txt: a name line, a guess line and a compound line are needed"))
	}
	for _, s := range p.states {
		if loops(s, nil) {
			return nil, errors.New("suffixes.txt: some states lead to each other without a letter")
		}
	}
	p.markWordForming()
	return p.Grammar, errors.Join(p.errs...)
}

// markWordForming sets MayFormWord, until no more states gain it.
func (g *Grammar) markWordForming() {
	for changed := true; changed; {
		changed = false
		for _, s := range g.states {
			forms := slices.ContainsFunc(s.Edges, func(e Edge) bool { return e.Next.MayFormWord || e.Suffix != nil && e.Suffix.stays })
			if forms && !s.MayFormWord {
				s.MayFormWord, changed = true, true
			}
		}
	}
}

// loops reports whether letterless edges lead from s back into path.
func loops(s *State, path []*State) bool {
	return slices.Contains(path, s) || slices.ContainsFunc(s.Edges, func(e Edge) bool {
		return len(e.form) == 0 && loops(e.Next, append(path, s))
	})
}

type parser struct {
	*Grammar
	line    int
	fields  []string
	current *State
	errs    []error
}

func (p *parser) fail(format string, args ...any) {
	p.errs = append(p.errs, fmt.Errorf("suffixes.txt:%d: %s", p.line, fmt.Sprintf(format, args...)))
}

func (p *parser) state(name string) *State {
	if s := p.states[name]; s != nil {
		return s
	}
	p.fail("there is no state %q", name)
	return &State{}
}

func (p *parser) suffixList(names string) (list []*Suffix) {
	for name := range strings.SplitSeq(names, ",") {
		if s := p.suffixes[name]; s != nil {
			list = append(list, s)
		} else {
			p.fail("no suffix %q is declared above", name)
		}
	}
	return list
}

func (p *parser) pos(name string) lexicon.POS {
	pos := lexicon.ParsePOS(name)
	if pos == lexicon.None && name != "-" && name != "*" {
		p.fail("unknown part of speech %q", name)
	}
	return pos
}

func (p *parser) parseLine() {
	switch f := p.fields; {
	case f[0] == "suffix" && len(f) == 4:
		p.declare(&Suffix{Name: f[1], Role: f[2]}, f[3])
	case f[0] == "derive" && len(f) == 5:
		p.declare(&Suffix{Name: f[1], Role: f[2], Derives: true, POS: p.pos(f[3])}, f[4])
	case (f[0] == "start" || f[0] == "also") && len(f) == 4:
		p.starts = append(p.starts, startRule{p.pos(f[1]), f[2], p.state(f[3]), f[0] == "also"})
	case f[0] == "stay" && (len(f) == 2 || len(f) == 4 && f[2] == "after"):
		for _, s := range p.suffixList(f[1]) {
			if len(f) == 2 {
				s.stays = true
			} else {
				s.staysAfter = p.suffixList(f[3])
			}
		}
	case f[0] == "voices" && len(f) == 2:
		for _, s := range p.suffixList(f[1]) {
			s.Voice = true
		}
	case f[0] == "heads" && len(f) == 2:
		for _, s := range p.suffixList(f[1]) {
			s.Heads = true
		}
	case f[0] == "compound" && len(f) == 3:
		p.compound = [2]*State{p.state(f[1]), p.state(f[2])}
	case f[0] == "name" && len(f) == 2:
		p.Name = p.state(f[1])
	case f[0] == "guess" && len(f) == 2:
		p.Guess = p.state(f[1])
	case f[0] == "state" && len(f) == 2:
		p.current = p.states[f[1]]
		if p.current.Final || p.current.Edges != nil {
			p.fail("state %q is defined twice", f[1])
		}
	case p.current != nil && f[0] == "end":
		p.current.Final = true
	case p.current != nil && f[0] == "-" && len(f) >= 2:
		p.addEdge(Edge{Next: p.state(f[1])}, f[2:])
	case p.current != nil && p.suffixes[f[0]] != nil && len(f) >= 3:
		e := Edge{Suffix: p.suffixes[f[0]], Next: p.state(f[2])}
		e.form, e.buffer = p.parseForm(f[1])
		p.addEdge(e, f[3:])
	default:
		p.fail("%q is neither a complete rule nor a declared suffix in a state", f[0])
	}
}

func (p *parser) declare(s *Suffix, features string) {
	if s.Role == "-" {
		s.Role = ""
	}
	if features != "_" {
		s.Features = strings.Split(features, "|")
	}
	p.suffixes[s.Name] = s
}

func (p *parser) parseForm(text string) (form []rune, buffer bool) {
	if text == "0" {
		return nil, false
	}
	form = []rune(text)
	buffer = len(form) > 3 && form[0] == '(' && form[2] == ')'
	if buffer {
		form = append(form[1:2], form[3:]...)
	}
	for _, r := range form {
		if !unicode.IsLower(r) && p.vowels[0][r] == 0 && p.assimilate[r][0] == 0 && p.soften[r][0] == 0 {
			p.fail("no sound rule gives a meaning to %q in %q", r, text)
		}
	}
	return form, buffer
}

func (p *parser) addEdge(e Edge, options []string) {
	e.after = ^uint8(0)
	for _, o := range options {
		switch key, value, _ := strings.Cut(o, ":"); key {
		case "narrows":
			e.narrows = true
		case "cost":
			n, err := strconv.Atoi(value)
			if err != nil || n < 0 || n > MaxCost {
				p.fail("a cost is a number from 0 to %d", MaxCost)
			}
			e.Cost = uint8(n)
		case "after":
			e.after = 0
			for name := range strings.SplitSeq(value, ",") {
				if p.classes[name] == 0 {
					p.fail("there is no class %q", name)
				}
				e.after |= p.classes[name]
			}
		default:
			p.fail("unknown option %q", o)
		}
	}
	p.current.Edges = append(p.current.Edges, e)
}
