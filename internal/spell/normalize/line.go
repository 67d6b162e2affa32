package normalize

import (
	"context"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/format/stream"
	"github.com/govde-nlp/govde/internal/text"
)

// A reader normalizes pieces of text. It is not safe to share.
type reader struct {
	*Normalizer
	batch *rank.BatchReader

	text     []byte
	spans    []text.Span
	entries  []*entry
	signs    []signs // of each entry
	features []rank.Pair
	weights  []int32
}

// A tally counts the tokens with each sign, among those of one line that lie within
// text.Reach of a token. So no cut between pieces changes it.
type tally struct {
	from, to int
	counts   signs // their sum
}

func (t *tally) of(s signs) int32 { return int32(t.counts / s % signRoom) }

// casual reports whether enough of the words are informal for a doubtful change to be made.
func (t *tally) casual() bool {
	const wordsPerSign = 20
	return wordsPerSign*t.of(informal) > t.of(turkishWord)
}

// moveTo makes the tally that of token i, which must not lie before the last one.
func (r *reader) moveTo(t *tally, i int) {
	own := r.spans[i]
	for ; t.to < len(r.spans) && r.spans[t.to].Kind != text.Newline && (t.to <= i || r.spans[t.to].End-own.End <= text.Reach); t.to++ {
		t.counts += r.signs[t.to]
	}
	for ; own.Start-r.spans[t.from].Start > text.Reach; t.from++ {
		t.counts -= r.signs[t.from]
	}
}

// foreign reports whether the text is in another language.
func (t *tally) foreign() bool { return t.of(foreign) > 1 && 2*t.of(foreign) > t.of(turkishWord) }

// never is a cost that no lead makes up for.
const never = 10 * unlisted

// doubt returns the cost of changing a word that may be right as typed.
func (t *tally) doubt() cost {
	const noEvidence, partlyNative = 40, 120
	natives, lacking := t.of(native), t.of(stripped)
	switch {
	case t.foreign():
		return never
	case natives == 0 && lacking > 0:
		return 0
	case natives == 0:
		return noEvidence
	case 4*lacking < natives:
		return never
	}
	return partlyNative * natives / (natives + lacking)
}

// normalize appends the standard form of a piece's own text.
func (r *reader) normalize(ctx context.Context, dst []byte, p stream.Piece) ([]byte, error) {
	r.text = p.Text
	r.spans = text.AppendSpans(r.spans[:0], p.Text)
	r.entries, r.signs = r.entries[:0], r.signs[:0]
	for i, s := range r.spans {
		if i%batch == 0 {
			r.lookUp(r.spans[i:min(i+batch, len(r.spans))])
		}
		e := r.entries[i]
		signs := e.signs
		opens := s.Start == 0 && p.Offset == 0 || s.Start > 0 && p.Text[s.Start-1] == '\n'
		if opens && startsLower(e.token) {
			signs |= informal
		}
		r.signs = append(r.signs, signs)
	}
	var t tally
	copied := p.From
	for i, s := range r.spans {
		if s.Kind == text.Newline {
			t = tally{from: i + 1, to: i + 1}
		}
		e := r.entries[i]
		if e.plain || int(s.Start) < p.From || int(s.Start) >= p.To || r.attached(s) {
			continue
		}
		if e.unknown && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		dst = append(dst, p.Text[copied:s.Start]...)
		dst = append(dst, r.decide(&t, i)...)
		copied = int(s.End)
	}
	return append(dst, p.Text[copied:p.To]...), nil
}

func startsLower(token string) bool {
	first, _ := utf8.DecodeRuneInString(token)
	return unicode.IsLower(first)
}

// attached reports whether a token is a part of code or of a path, or a suffix after a closing bracket or quote.
func (r *reader) attached(s text.Span) bool {
	const code = "_\\=`"
	if s.Start > 0 && strings.IndexByte(code+"<&$)]", r.text[s.Start-1]) >= 0 {
		return true
	}
	if s.Start > 1 {
		mark, size := utf8.DecodeLastRune(r.text[:s.Start])
		before, _ := utf8.DecodeLastRune(r.text[:int(s.Start)-size])
		if strings.ContainsRune("\"”»'’", mark) && (unicode.IsLetter(before) || before == ')') {
			return true
		}
	}
	return int(s.End) < len(r.text) && strings.IndexByte(code, r.text[s.End]) >= 0
}

// decide returns the standard form of token i.
func (r *reader) decide(t *tally, i int) string {
	e := r.entries[i]
	if e.choices == nil && e.casual == "" && !e.unknown && !e.question {
		return e.likeliest
	}
	r.moveTo(t, i)
	if t.casual() && e.casual != "" {
		return e.casual
	}
	doubt := t.doubt()
	if t.casual() && e.unknown && !t.foreign() {
		if corrected := r.correct(e); corrected != e.token {
			return corrected
		}
	}
	if e.question && doubt < never {
		if agreeing := r.question(i); agreeing != "" {
			return agreeing
		}
	}
	if e.choices == nil {
		return e.likeliest
	}
	// One word may be stripped in a line that is not.
	if e.signs&stripped != 0 && !t.foreign() {
		doubt = min(doubt, 2*clearLead)
		if t.casual() {
			doubt = 0
		}
	}
	return r.choose(i, doubt)
}

// correct returns what an unknown word stands for, and looks for that only once.
func (r *reader) correct(e *entry) string {
	corrected := e.corrected.Load()
	if corrected == nil {
		corrected = new(r.lastResort(e.token))
		e.corrected.Store(corrected)
	}
	return *corrected
}

// question returns a form of mi in harmony with the word before it, or nothing.
func (r *reader) question(i int) string {
	if i == 0 || r.spans[i-1].Kind != text.Word || r.spans[i].Start-r.spans[i-1].Start > text.Reach {
		return ""
	}
	before := r.entries[i-1].likeliest
	host, hostOK := r.parse(before[strings.LastIndexAny(before, " '")+1:])
	clitic, cliticOK := r.parse(r.entries[i].token)
	if !hostOK || !cliticOK || len(clitic.key) < 2 {
		return ""
	}
	agreeing, ok := r.agree(clitic.key, host.key)
	if !ok {
		return ""
	}
	return r.spell(agreeing, &clitic)
}

// contextShare is the cost of a hundred of the points that the lemma model gives for neighbours.
const contextShare = 85

// choose returns the likeliest of token i's spellings among its neighbours.
func (r *reader) choose(i int, doubt cost) string {
	e := r.entries[i]
	var window rank.Window
	weighed := e.choices[0].word != nil && doubt < never
	if weighed {
		window.Fill(r.spans, i, r.neighbour)
	}
	best, least := "", cost(math.MaxInt32)
	for _, c := range e.choices {
		if c.text != e.token {
			c.cost += doubt
		}
		if weighed {
			c.cost -= r.fit(&window, c.word) * contextShare / 100
		}
		if c.cost < least {
			best, least = c.text, c.cost
		}
	}
	return best
}

// fit returns the lemma model's score for the best of a word's readings in a window.
func (r *reader) fit(window *rank.Window, w *rank.Word) int32 {
	window[rank.Own] = w.NeighbourInfo()
	best := int32(math.MinInt32)
	for i := range w.Options[:w.Count] {
		r.features = window.AppendFeatures(r.features[:0], &w.Options[i])
		r.weights = r.model.Weigh(r.weights, r.features)
		best = max(best, w.Options[i].ScoreInContext(r.weights))
	}
	return best
}

// neighbour describes token i by its likeliest spelling, so that no choice waits for another.
func (r *reader) neighbour(i int) (_ rank.NeighbourInfo, ends bool) {
	e := r.entries[i]
	info := e.neighbour.Load()
	if info == nil {
		w := r.rank(e.likeliest[strings.LastIndexByte(e.likeliest, ' ')+1:])
		w.Settle(r.spans[i].Kind)
		info = new(w.NeighbourInfo())
		e.neighbour.Store(info)
	}
	return *info, rank.Ends(r.text[r.spans[i].Start:r.spans[i].End])
}

func (r *reader) rank(word string) rank.Word {
	var ranked [1]rank.Word
	r.batch.Read(ranked[:], [][]byte{[]byte(word)})
	return ranked[0]
}
