package normalize

import (
	"slices"
	"strings"
)

// stretch is how many of one letter in a row no word has.
const stretch = 3

// What each kind of rewriting adds to the cost of its result.
const (
	spokenCost = 60
	cliticCost = 100
	joinCost   = 150
)

// rewritten returns the likeliest standard form of a key that is no word.
func (n *Normalizer) rewritten(key string) guess {
	best := better(n.standard(key), n.withClitic(key))
	return better(best, n.joined(key))
}

// standard returns the word that a key stands for, as typed, as a short form or as spoken.
func (n *Normalizer) standard(key string) guess {
	const shortCost = 300
	if short, ok := n.shortForm(key); ok && short.sure {
		return guess{short.meant, shortCost}
	}
	return better(n.likeliest(key), n.unspoken(key))
}

func (n *Normalizer) shortForm(key string) (shortForm, bool) {
	var buffer [maxLetters]uint8
	short, ok := n.short[string(n.appendPlain(buffer[:0], key))]
	return short, ok && fits(short.typed, key, n.loose(key)|n.dotlessIn(key))
}

// unspoken applies one spoken rule, and lets the grammar say which result is a word.
func (n *Normalizer) unspoken(key string) (best guess) {
	plain := string(n.appendPlain(nil, key))
	for i := range n.spoken {
		rule := &n.spoken[i]
		var at int
		switch {
		case rule.atStart && !strings.HasPrefix(plain, rule.typed), rule.atEnd && !strings.HasSuffix(plain, rule.typed):
			continue
		case rule.atStart:
		case rule.atEnd:
			at = len(plain) - len(rule.typed)
		default:
			at = strings.LastIndex(plain, rule.typed)
		}
		if at <= 0 && !rule.atStart {
			continue
		}
		meant := key[:at] + rule.meant + key[at+len(rule.typed):]
		gap := strings.IndexByte(meant, space)
		if gap < 0 {
			best = better(best, n.likeliest(meant))
			continue
		}
		// What follows the space may be spoken too, as in napıyon.
		rest := better(n.likeliest(meant[gap+1:]), n.unspokenEnd(meant[gap+1:]))
		if rest.key != "" && rest.cost < unlisted {
			best = better(best, guess{meant[:gap+1] + rest.key, rest.cost + spokenCost})
		}
	}
	return best.plus(spokenCost)
}

// unspokenEnd is unspoken for the second of two words, which is not split again.
func (n *Normalizer) unspokenEnd(key string) guess {
	plain := string(n.appendPlain(nil, key))
	splits := slices.ContainsFunc(n.spoken, func(r spokenRule) bool { return r.atStart && strings.HasPrefix(plain, r.typed) })
	if splits {
		return guess{}
	}
	return n.unspoken(key)
}

// withClitic splits off mi, de or ki.
func (n *Normalizer) withClitic(key string) (best guess) {
	plain := string(n.appendPlain(nil, key))
	for _, clitic := range n.clitics {
		at := len(key) - len(clitic)
		if at < 2 || plain[at:] != clitic {
			continue
		}
		host := n.standard(key[:at])
		// Many words end as de and ki do, so those need a common host.
		if host.key == "" || host.cost >= unlisted && !n.questions[clitic] {
			continue
		}
		if suffixed := n.hardened(key, at); suffixed.key != "" {
			best = better(best, suffixed)
			continue
		}
		if agreeing, ok := n.agree(clitic, host.key); ok {
			best = better(best, guess{host.key + string(rune(space)) + agreeing, host.cost})
		}
	}
	return best.plus(cliticCost)
}

// splitsOffFunctionWord reports whether a key is a word and mi, or a leading word and another.
func (n *Normalizer) splitsOffFunctionWord(key string) bool {
	first, second, split := strings.Cut(string(n.appendPlain(nil, key)), string(rune(space)))
	return split && (n.leading[first] != "" || n.questions[second])
}

// hardened reads a d after a voiceless letter as t, since kitapda is more often kitapta than kitap da.
func (n *Normalizer) hardened(key string, at int) guess {
	if n.runes[key[at]] != 'd' || !strings.ContainsRune(voiceless, n.runes[key[at-1]]) {
		return guess{}
	}
	suffixed := n.likeliest(key[:at] + string(rune(n.image.Chars['t'].Letter())) + key[at+1:])
	if suffixed.cost >= unlisted {
		return guess{}
	}
	return suffixed
}

// joined splits two words, of which one is of those that are often joined to others.
func (n *Normalizer) joined(key string) (best guess) {
	const shortest, commonWord, commonest = 3, 560, 420
	plain := string(n.appendPlain(nil, key))
	for at := 1; at+shortest <= len(key); at++ {
		first, leads := n.leading[plain[:at]]
		trails := at >= shortest && slices.ContainsFunc(n.trailing, func(start string) bool { return strings.HasPrefix(plain[at:], start) })
		if !leads && !trails {
			continue
		}
		head := guess{key: first}
		if !leads {
			head = n.likeliest(key[:at])
		}
		tail := better(n.standard(key[at:]), n.withClitic(key[at:]))
		limit := cost(commonWord)
		switch letters := len(key) - at; {
		case trails && letters > shortest+1:
			limit = unlisted + spokenCost
		case !trails && letters == shortest:
			limit = commonest // many words end in three letters that are one too: Olaf, enter
		}
		if head.key != "" && tail.key != "" && head.cost < commonWord && tail.cost < limit {
			best = better(best, guess{head.key + string(rune(space)) + tail.key, max(head.cost, tail.cost)})
		}
	}
	return best.plus(joinCost)
}

// lastResort returns the speller's correction of a word in lower case, or else the two
// common words that it is made of, or else the word.
func (n *Normalizer) lastResort(token string) string {
	// A word that is near a name is more often another name.
	if fixed := n.fix(token); fixed != token && startsLower(fixed) {
		return fixed
	}
	const shortestHead, shortestTail, commonHead, commonTail = 3, 5, 520, 580
	w, _ := n.parse(token)
	var best guess
	for at := shortestHead; at+shortestTail <= len(w.key); at++ {
		head, tail := n.likeliest(w.key[:at]), n.likeliest(w.key[at:])
		if head.key != "" && tail.key != "" && head.cost < commonHead && tail.cost < commonTail {
			best = better(best, guess{head.key + string(rune(space)) + tail.key, head.cost + tail.cost})
		}
	}
	if best.key == "" {
		return token
	}
	return n.spell(best.key, &w)
}

// withAuxiliary splits et off the nouns that keep it apart. The lexicon reads some of
// those verbs joined, so that they get a lemma.
func (n *Normalizer) withAuxiliary(key string) guess {
	for _, noun := range n.apart {
		at := len(noun)
		if len(key) < at+len("etti") || n.runes[key[at]] != 'e' || key[0] != noun[0] || !fits(noun, key[:at], n.loose(key)) {
			continue
		}
		verb := n.standard(key[at:])
		if verb.key != "" && strings.ContainsRune("td", n.runes[verb.key[1]]) {
			return guess{noun + string(rune(space)) + verb.key, verb.cost}
		}
	}
	return guess{}
}

// shortenings returns the keys in which each run of a letter has one or two, the
// shortest first, and whether a run was a stretch.
func shortenings(key string) (keys []string, stretched bool) {
	const most = 16
	keys = []string{""}
	for key != "" {
		letter := key[:1]
		rest := strings.TrimLeft(key, letter)
		run := len(key) - len(rest)
		for i := range keys {
			keys[i] += letter
		}
		if run > 1 && len(keys) < most {
			for _, k := range keys {
				keys = append(keys, k+letter)
			}
		}
		key, stretched = rest, stretched || run >= stretch
	}
	return keys, stretched
}

// hasRun reports whether a key has a letter so many times in a row.
func hasRun(key string, length int) bool {
	run := 1
	for i := 1; i < len(key) && run < length; i++ {
		run++
		if key[i] != key[i-1] {
			run = 1
		}
	}
	return run >= length
}

// shortened returns the word that a key with repeated letters stands for. A stretch
// is shortened even where that gives no known word.
func (n *Normalizer) shortened(key string) (best guess) {
	if !hasRun(key, 2) {
		return guess{}
	}
	keys, stretched := shortenings(key)
	for _, k := range keys {
		if k != key {
			best = better(best, n.rewritten(k))
		}
	}
	// A drawl is often closed with a ğ, as in hadiiiğ.
	drawl := strings.TrimRight(key, n.softG)
	if best.key == "" && drawl != key && hasRun(drawl[max(len(drawl)-stretch, 0):], stretch) {
		return n.shortened(drawl)
	}
	if best.key == "" && stretched {
		return guess{unstretched(key), 2 * unlisted}
	}
	return best.plus(spokenCost)
}

// unstretched leaves one letter of each stretch, but two of a cry such as ooo.
func unstretched(key string) string {
	if strings.TrimLeft(key, key[:1]) == "" {
		return key[:2]
	}
	for _, letter := range []byte(key) {
		key = strings.ReplaceAll(key, strings.Repeat(string(rune(letter)), stretch), string(rune(letter)))
	}
	return key
}

// withApostrophe returns a name with the apostrophe that its suffixes lack.
func (n *Normalizer) withApostrophe(w *word, spellings []spelling) (best guess) {
	const shortestName, commonName = 5, 520
	var taken bool
	bare := unlisted
	for _, s := range spellings {
		taken = taken || s.common() || s.name
		bare = min(bare, s.listed)
	}
	for f := range n.forms.alike(w.key) {
		name, suffixes, ok := strings.Cut(f.key, string(rune(apostrophe)))
		if !ok || !fits(name+suffixes, w.key, n.loose(w.key)|w.eitherI) {
			continue
		}
		// One letter more often ends another name.
		plausible := len(name) >= shortestName || len(name) > 2 && len(suffixes) > 1
		if n.names[name] || !taken && plausible && f.cost < bare {
			best = better(best, guess{f.key, f.cost})
		}
	}
	if best.key != "" || taken || bare < unlisted {
		return best
	}
	for _, s := range spellings {
		name, suffixes := s.key[:s.nameEnds], s.key[s.nameEnds:]
		if len(name) >= shortestName && len(suffixes) > 1 && n.forms.costOf(name) < commonName {
			best = better(best, guess{name + string(rune(apostrophe)) + suffixes, unlisted})
		}
	}
	return best
}
