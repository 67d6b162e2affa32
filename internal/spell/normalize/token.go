package normalize

import (
	"cmp"
	"slices"
	"strings"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/text"
)

// An entry is all that is known of a token by itself. Its lazy fields depend on
// nothing else, so it does not matter which thread fills them.
type entry struct {
	token    string
	start    [24]byte // of the token, so that finding most entries loads one cache line
	signs    signs
	plain    bool // no line changes it
	question bool // it is a form of mi
	unknown  bool // only the speller may know what was meant

	likeliest string   // its best spelling, where the text is typed in ASCII
	choices   []choice // if there are several spellings; the likeliest first
	casual    string   // what it stands for, if the text is informal

	neighbour atomic.Pointer[rank.NeighbourInfo]
	corrected atomic.Pointer[string]
}

// A choice is a spelling that the line may choose.
type choice struct {
	text string
	cost cost
	word *rank.Word // its readings, if it is close enough to another for neighbours to decide
}

// signs say what a token shows of how its line was typed. Each has room above it, so
// that the sum of several tokens' signs counts each sign.
type signs uint64

const (
	native      signs = 1 << (signBits * iota) // it has a Turkish letter
	stripped                                   // it lacks one that it needs
	informal                                   // it is a spoken or short form, a stretch, an emoji or a tag, or opens a line in lower case
	foreign                                    // it is in lower case and no Turkish word
	turkishWord                                // it is a common word
)

const (
	signBits = 12
	signRoom = 1 << signBits
)

// Margins between the costs of spellings.
const (
	closeCall = 120 // within it the neighbours may choose
	clearLead = 150 // beyond it a word that is valid as typed counts as stripped
)

// read makes the entry of a token.
func (r *reader) read(token string, kind text.Kind) *entry {
	e := &entry{token: token, likeliest: token}
	copy(e.start[:], token)
	at := strings.IndexFunc(token, text.IsApostrophe)
	switch {
	case kind == text.Symbol:
		first, _ := utf8.DecodeRuneInString(token)
		if first > unicode.MaxLatin1 && unicode.Is(unicode.So, first) {
			e.signs = informal
		}
	case kind == text.URL:
		if text.IsTag([]byte(token)) {
			e.signs = informal
		}
	case len(token) > rank.MaxBytes:
	case at > 0:
		r.readSuffixed(e, at)
	case kind == text.Word:
		r.readWord(e)
	}
	e.plain = e.likeliest == token && e.choices == nil && e.casual == "" && !e.unknown && !e.question
	return e
}

// Other keyboards and fonts have letters that look like Turkish ones.
var lookalikes = strings.NewReplacer("ș", "ş", "Ș", "Ş", "ǧ", "ğ", "Ǧ", "Ğ", "ĝ", "ğ", "Ĝ", "Ğ")

var acutes = strings.NewReplacer("í", "i", "Í", "İ")

func (r *reader) readWord(e *entry) {
	w, ok := r.parse(e.token)
	if !ok {
		w, ok = r.parse(lookalikes.Replace(string(text.AppendClean(nil, []byte(e.token)))))
	}
	if !ok && strings.ContainsAny(e.token, "íÍ") {
		// It is an i only in a Turkish word, and not in García.
		w, ok = r.parse(acutes.Replace(e.token))
		ok = ok && slices.ContainsFunc(r.spellings(w.key, r.loose(w.key)), func(s spelling) bool { return s.usual() })
	}
	if !ok {
		r.readCompound(e)
		return
	}
	if w.native {
		e.signs = native
	}
	if len(w.key) == 1 {
		return
	}
	var buffer [maxLetters]uint8
	e.question = r.questions[string(r.appendPlain(buffer[:0], w.key))]
	spellings := r.spellings(w.key, r.loose(w.key)|w.eitherI)
	r.dropNeedlessHats(&w, spellings)
	if !r.rewrite(e, &w, spellings) {
		r.offer(e, &w, r.candidates(e, &w, spellings))
	}
}

var withoutHats = strings.NewReplacer("â", "a", "î", "i", "û", "u", "Â", "A", "Î", "İ", "Û", "U")

// dropNeedlessHats takes the circumflexes off a common word whose root has none, as in
// kitâbı, unless the frequency list has it with one. An î stays, since it may be a suffix.
func (r *reader) dropNeedlessHats(w *word, spellings []spelling) {
	needless := func(s spelling) bool { return s.key == w.key && s.usual() && !s.hat }
	if w.native && !strings.ContainsAny(w.text, "îÎ") && !r.forms.hatted[w.key] && slices.ContainsFunc(spellings, needless) {
		w.text = withoutHats.Replace(w.text)
	}
}

// readCompound reads the parts of a token such as e-posta, each by itself.
func (r *reader) readCompound(e *entry) {
	const separators = "-."
	if !strings.ContainsAny(e.token, separators) {
		return
	}
	var restored strings.Builder
	for rest := e.token; rest != ""; {
		end := strings.IndexAny(rest+".", separators)
		part := rest[:end]
		if w, ok := r.parse(part); ok && len(w.key) > 1 && !hasRun(w.key, stretch) {
			part = r.spell(r.candidates(new(entry), &w, r.spellings(w.key, r.loose(w.key)|w.eitherI))[0].key, &w)
		}
		next := min(end+1, len(rest))
		restored.WriteString(part + rest[end:next])
		rest = rest[next:]
	}
	if restored.String() != e.token {
		e.likeliest = restored.String()
		e.choices = []choice{{text: e.likeliest}, {text: e.token, cost: 1}}
	}
}

// rewrite looks for a change of more than diacritics, and reports whether it found a sure one.
func (r *reader) rewrite(e *entry, w *word, spellings []spelling) bool {
	initials := w.initials()
	var usual, common, name, misspelt, listed bool
	for _, s := range spellings {
		usual = usual || s.usual() || s.common() && s.listed < unlisted
		common = common || s.common()
		name = name || s.name
		misspelt = misspelt || s.misspelt
		listed = listed || s.listed < unlisted
	}
	var meant guess
	var sure bool
	short, isShort := r.shortForm(w.key)
	switch {
	case w.mixed():
		return len(w.key) <= longestInitials // a symbol, such as IgE
	case isShort:
		meant.key = short.meant
		sure = short.sure && (w.lower() || !initials && !name)
	case hasRun(w.key, stretch) && !usual:
		if initials || strings.Trim(w.text, "IVXLCMw") == "" {
			return true // a Roman numeral, or the start of an address
		}
		meant, sure = r.shortened(w.key), true
	default:
		meant = better(r.withAuxiliary(w.key), r.withApostrophe(w, spellings))
		if meant.key != "" {
			r.settle(e, w, meant.key)
			return true
		}
		if usual || initials || name && !w.lower() {
			return false
		}
		shortened := r.shortened(w.key)
		meant = better(r.rewritten(w.key), shortened)
		// A rare reading or a capital yields only to a common word.
		if (common || name || !w.lower()) && meant.cost >= unlisted {
			meant = guess{}
		}
		if string(r.appendPlain(nil, meant.key)) == string(r.appendPlain(nil, w.key)) && (common || name || !w.lower()) {
			return false
		}
		// A short word or one with a capital may be foreign, and near a Turkish one by chance.
		const shortWord, longWord = 4, 7
		split := strings.IndexByte(meant.key, space) >= 0
		// A double letter inside a word may belong there, as in beraat.
		doubled := meant == shortened && (len(w.key) <= shortWord || !hasRun(w.key[len(w.key)-2:], 2))
		capitalSure := listed && r.splitsOffFunctionWord(meant.key) || len(w.key) >= longWord && meant.cost < unlisted-cliticCost && !split
		sure = !common && !name && !doubled && len(w.key) >= shortWord && (w.lower() || capitalSure)
	}
	if meant.key == "" {
		const shortestTypo = 5
		laughter := strings.Trim(w.text, "ahe") == ""
		e.unknown = w.lower() && !laughter && len(w.key) >= shortestTypo && !common && !name && (misspelt || !listed)
		if w.lower() && !common {
			e.signs |= foreign
		}
		return false
	}
	if !sure {
		e.casual = r.spell(meant.key, w)
		return false
	}
	r.settle(e, w, meant.key)
	e.signs |= informal
	return true
}

// settle gives a token one standard form.
func (r *reader) settle(e *entry, w *word, key string) {
	e.likeliest = r.spell(key, w)
	e.signs |= turkishWord
}

// candidates returns the spellings of a word that a line may choose, the likeliest
// first. The typed one is among them unless it is surely wrong.
func (r *reader) candidates(e *entry, w *word, spellings []spelling) []guess {
	const foreignI, guessed, guessLead, nameLead = 100, unlisted + 70, 50, 120
	var found []guess
	typed := spelling{key: w.key, listed: unlisted, odd: unread}
	var best spelling
	for _, s := range spellings {
		if s.key == w.key {
			typed = s
		}
		c := s.cost(!w.lower())
		// The list has FIFA as fıfa, so that spelling is a sign of a foreign I.
		if s.key == w.key && w.eitherI != 0 && s.listed < unlisted && !slices.ContainsFunc(spellings, func(s spelling) bool { return s.common() }) {
			c -= foreignI
		}
		if best.key == "" || s.cost(!w.lower()) < best.cost(!w.lower()) {
			best = s
		}
		found = append(found, guess{s.key, c})
	}
	if best.common() {
		e.signs |= turkishWord
	}
	// A name with a Turkish letter loses its initial only to a common word.
	const commonWord = 520
	rareInitial := best.listed > commonWord && !strings.HasPrefix(best.key, w.key[:1])
	// An İ among capitals shows nothing, since it is what Caps Lock makes of any i.
	capsLock := w.upper() && !strings.ContainsAny(w.text, "ÇĞÖŞÜÂÎÛ")
	if w.native && !capsLock && (typed.usual() || !w.lower() && (typed.known() || rareInitial)) {
		return []guess{{key: w.key}} // whoever typed one Turkish letter most likely typed them all
	}
	loose := r.loose(w.key) | w.eitherI
	doubtful := best.key == "" || best.listed == unlisted && !best.name && best.cost(!w.lower()) > guessed
	if doubtful && loose != 0 && !w.native && !w.initials() && !strings.ContainsAny(w.text, "qwxQWX") {
		c := guessed
		if best.key == "" {
			c = typed.cost(!w.lower()) - guessLead
		}
		if best.key == "" && w.lower() {
			c += guessLead - 1 // it is more often foreign or mistyped, so any doubt keeps it
		}
		found = append(found, guess{r.guessName(w, loose), c})
	}
	lead := typed.cost(!w.lower()) - best.cost(!w.lower())
	// Initials are taken for a word only if that is among the very commonest.
	const commonest = 320
	respelled := best.key != "" && best.key != w.key && best.known() && (!w.initials() || best.listed < commonest)
	wrong := respelled && !typed.common() && (w.lower() && best.common() || !typed.name && best.listed < unlisted && lead >= nameLead)
	if wrong || respelled && best.common() && lead >= clearLead {
		e.signs |= stripped
	}
	if wrong {
		found = slices.DeleteFunc(found, func(g guess) bool { return g.key == w.key })
	} else {
		found = append(found, guess{w.key, typed.cost(!w.lower())})
	}
	return ranked(found)
}

// guessName spells a word that no list has. Many surnames are two common words, as
// Gündoğmuş is; the rest go by their letters.
func (r *reader) guessName(w *word, loose uint64) string {
	const shortest, commonPair = 3, 960
	var best guess
	for at := shortest; at+shortest <= len(w.key) && !w.lower(); at++ {
		head := r.forms.commonest(w.key[:at], loose)
		if head.key == "" {
			continue
		}
		tail := r.forms.commonest(w.key[at:], loose>>at)
		if tail.key != "" && (head.cost+tail.cost < commonPair || min(at, len(w.key)-at) > shortest) {
			best = better(best, guess{head.key + tail.key, head.cost + tail.cost})
		}
	}
	if best.key != "" {
		return best.key
	}
	return r.letters().restore(r.alphabet, w.key, loose)
}

// ranked sorts guesses by cost, and keeps the first of each key.
func ranked(all []guess) []guess {
	slices.SortStableFunc(all, func(a, b guess) int { return cmp.Compare(a.cost, b.cost) })
	kept := all[:0]
	for _, g := range all {
		if !slices.ContainsFunc(kept, func(k guess) bool { return k.key == g.key }) {
			kept = append(kept, g)
		}
	}
	return kept
}

// offer gives an entry its choices. The lemma model weighs those that are close:
// it knows roots and suffixes where the list lacks the forms.
func (r *reader) offer(e *entry, w *word, found []guess) {
	least := found[0].cost
	found = slices.DeleteFunc(found, func(g guess) bool { return g.cost-least > closeCall && g.key != w.key })
	e.likeliest = r.spell(found[0].key, w)
	if len(found) == 1 {
		return
	}
	e.choices = make([]choice, len(found))
	for i, g := range found {
		c := &e.choices[i]
		c.text, c.cost = r.spell(g.key, w), g.cost
		if found[1].cost-least <= closeCall {
			score := r.batch.Readers[0].Readings([]byte(c.text))[0].Score
			c.cost -= score * modelShare(least) / 100
			c.word = new(r.rank(c.text))
		}
	}
	slices.SortStableFunc(e.choices, func(a, b choice) int { return cmp.Compare(a.cost, b.cost) })
	e.likeliest = e.choices[0].text
}

// modelShare is the cost of a hundred of the lemma model's points, where the likeliest spelling has that cost.
func modelShare(least cost) cost {
	const whereListed, elsewhere = 10, 50
	if least >= unlisted {
		return elsewhere
	}
	return whereListed
}
