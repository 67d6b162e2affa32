package normalize

import (
	"fmt"
	"slices"
	"strings"
)

// rules holds informal.txt, with all that is typed as plain keys.
type rules struct {
	short     map[string]shortForm
	spoken    []spokenRule
	clitics   []string
	questions map[string]bool // the forms of mi
	leading   map[string]string
	trailing  []string
	apart     []string
	names     map[string]bool
}

type shortForm struct {
	typed, meant string
	sure         bool // it is no word of formal text
}

type spokenRule struct {
	typed, meant   string
	atStart, atEnd bool
}

func parseRules(a *alphabet, source string) (*rules, error) {
	r := &rules{short: map[string]shortForm{}, questions: map[string]bool{}, leading: map[string]string{}, names: map[string]bool{}}
	for i, line := range strings.Split(source, "\n") {
		line, _, _ = strings.Cut(line, "#")
		fields := strings.Fields(line)
		if len(fields) == 0 {
			continue
		}
		if err := r.add(a, fields[0], fields[1:]); err != nil {
			return nil, fmt.Errorf("informal.txt:%d: %w", i+1, err)
		}
	}
	return r, nil
}

func (r *rules) add(a *alphabet, kind string, fields []string) error {
	if kind == "spoken" {
		return r.addSpoken(a, fields)
	}
	var meant string
	for i, field := range fields {
		key, ok := a.keyOf(strings.ReplaceAll(field, "_", " "))
		if !ok {
			return fmt.Errorf("%q has a character outside the alphabet", field)
		}
		plain := string(a.appendPlain(nil, key))
		switch kind {
		case "short", "chat":
			if i == 0 {
				meant = key
			} else {
				r.short[plain] = shortForm{key, meant, kind == "short"}
			}
		case "question":
			r.questions[plain] = true
			r.clitics = append(r.clitics, plain)
		case "clitic":
			r.clitics = append(r.clitics, plain)
		case "leading":
			r.leading[plain] = key
		case "trailing":
			r.trailing = append(r.trailing, plain)
		case "apart":
			r.apart = append(r.apart, key)
		case "name":
			r.names[key] = true
		default:
			return fmt.Errorf("no line starts with %q", kind)
		}
	}
	return nil
}

// addSpoken adds a rule once for each way to spell its A and its I.
func (r *rules) addSpoken(a *alphabet, fields []string) error {
	if len(fields) < 2 {
		return fmt.Errorf("a spoken line needs what is typed and what is meant, but has %q", fields)
	}
	pattern, atStart := strings.CutPrefix(fields[0], "^")
	pattern, atEnd := strings.CutSuffix(pattern, "$")
	for _, target := range fields[1:] {
		for _, vowels := range []string{"ai", "au", "ei", "eu"} {
			fill := strings.NewReplacer("A", vowels[:1], "I", vowels[1:], "_", " ")
			typed, typedOK := a.keyOf(fill.Replace(pattern))
			meant, meantOK := a.keyOf(fill.Replace(target))
			if !typedOK || !meantOK || typed == "" {
				return fmt.Errorf("%q is not spelled in the alphabet", fields)
			}
			rule := spokenRule{string(a.appendPlain(nil, typed)), meant, atStart, atEnd}
			if !slices.Contains(r.spoken, rule) {
				r.spoken = append(r.spoken, rule)
			}
		}
	}
	return nil
}
