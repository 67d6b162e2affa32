package proofread

// A finding is a word to report.
type finding struct {
	*token
	certain bool // its correction may be made without asking
}

// A verdict is what becomes of an unknown word.
type verdict uint8

const (
	leave verdict = iota // it is more likely a name, a term or a foreign word
	report
	fix
)

// judge returns the words of a part to report. With all, that is every unknown one.
func judge(tokens []token, all bool) (found []finding) {
	e := gather(tokens)
	for i := range tokens {
		t := &tokens[i]
		if !t.unknown {
			continue
		}
		if v := e.verdict(i); v != leave || all && t.shape != symbolic {
			found = append(found, finding{token: t, certain: v == fix})
		}
	}
	return found
}

func (e *evidence) verdict(i int) verdict {
	t := &e.tokens[i]
	switch {
	case t.change == decoding && t.best.Sure:
		return fix
	case t.change == byRule && t.best.Sure && t.suffix == "" && !e.inLongerName(i):
		return fix
	case t.change == byRule:
		return report
	case t.shape == symbolic:
		return leave
	case t.shape == lower:
		return e.lowerVerdict(i)
	}
	return e.capitalVerdict(i)
}

// lowerVerdict takes a word in lower case for a mistake, unless the text says otherwise.
func (e *evidence) lowerVerdict(i int) verdict {
	t := &e.tokens[i]
	const short, habit = 4, 3
	abroad := e.amongForeign(i)
	apart := t.hyphenated || t.quoted
	named := e.named(t) && !t.gainsCapital() && t.change != apostropheMoved
	if !t.likelySlip() {
		term := !t.best.Sure && (e.inflected(t) || e.uses(t) >= habit) && !e.confirmed(t)
		if abroad || t.hyphenated || named || term {
			return leave
		}
		return report
	}
	if t.letters() <= short && (abroad || t.hyphenated) {
		return leave
	}
	// People leave out diacritics and spaces by habit, but seldom make one slip twice.
	recurs := t.change == edit && (e.inflected(t) || e.uses(t) > 1 && !e.confirmed(t))
	if abroad || apart || named && !e.confirmed(t) || recurs || !e.safe(i) {
		return report
	}
	return fix
}

// capitalVerdict takes a capitalized word for a name, unless it is close to something common.
func (e *evidence) capitalVerdict(i int) verdict {
	t := &e.tokens[i]
	const short, long = 4, 8
	before, after := e.neighbours(i)
	confirmed := e.confirmed(t)
	inName := titled(before) || titled(after) || t.hyphenated || t.quoted
	nameLike := e.named(t) || inName
	switch {
	case !t.likelySlip():
		return leave
	case e.amongForeign(i) && (!confirmed || t.letters() < long):
		return leave
	case t.change == edit:
		repeated := e.uses(t) > 1 && !confirmed
		if repeated || nameLike && t.letters() < long {
			return leave
		}
		return report
	case nameLike && (t.letters() <= short && !confirmed || t.best.WordCost > common):
		return leave
	case !e.safe(i):
		return report
	case t.change == apostropheAdded:
		return fix
	case t.change == spaceAdded:
		if !nameLike && t.letters() > short+1 {
			return fix
		}
		return report
	case !nameLike && (t.best.WordCost <= common || t.letters() > long+1):
		return fix
	case t.letters() > short+1 && (t.best.WordCost <= everyday || confirmed && !e.inLongerName(i)):
		return fix
	}
	return report
}
