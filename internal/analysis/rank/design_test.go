package rank

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/lang/grammar"
	"github.com/govde-nlp/govde/internal/lang/turkish"
	"github.com/govde-nlp/govde/internal/text"
)

// walkTable shows the trie's nodes along a word, with the stems that end at each.
func walkTable(m *automaton.Image, word string) string {
	var b strings.Builder
	node := m.Roots.Stems
	for i, letter := range m.AppendKey(nil, word) {
		prefix := string([]rune(word)[:i+1])
		node = m.Step(node, letter)
		if node == 0 {
			break
		}
		var next, stems string
		for letter, l := range m.Letters {
			if m.Step(node, uint8(letter)) != 0 {
				next += string(rune(l.Rune))
			}
		}
		for _, s := range m.StemsOf(prefix) {
			stems += fmt.Sprintf(" %s/%v", m.Lemma(s.Lemma), s.POS())
		}
		fmt.Fprintln(&b, strings.TrimSpace(fmt.Sprintf("%-7s node %-7d next %-28s%s", prefix, node, next, stems)))
	}
	return b.String()
}

func readingTable(r *Reader, word string) string {
	var b strings.Builder
	tags, _ := r.Image.Names()
	for _, reading := range r.Readings([]byte(word)) {
		m := reading.Match
		fmt.Fprintf(&b, "%-6s %-5v %-24s %5d\n", AppendLemma(nil, r.Image, m.ID, []byte(word)), m.POS, tags[reading.Tag], reading.Score)
	}
	return b.String()
}

// contextTable shows the options of a sentence's token i, before and after its neighbours count.
func contextTable(r *Reader, sentence string, i int) string {
	spans := text.AppendSpans(nil, []byte(sentence))
	tokens, words := make([][]byte, len(spans)), make([]Word, len(spans))
	for i, s := range spans {
		tokens[i] = []byte(sentence[s.Start:s.End])
	}
	NewBatchReader(*r).Read(words, tokens)
	for i, s := range spans {
		words[i].Settle(s.Kind)
	}
	var window Window
	window.Fill(spans, i, func(j int) (NeighbourInfo, bool) { return words[j].NeighbourInfo(), Ends(tokens[j]) })
	var b strings.Builder
	for _, o := range words[i].Options[:words[i].Count] {
		score := o.ScoreInContext(r.Model.Weigh(nil, window.AppendFeatures(nil, &o)))
		fmt.Fprintf(&b, "%-6s %-5v alone %5d   in the sentence %5d\n", AppendLemma(nil, r.Image, o.ID, tokens[i]), o.POS, -int(o.Deficit), score)
	}
	return b.String()
}

// The design page follows a sentence with real numbers. After the image or the
// model has changed, paste in the tables that this test prints.
func TestDesignPageIsTrue(t *testing.T) {
	page, err := os.ReadFile("../../../docs/design.md")
	if err != nil {
		t.Fatal(err)
	}
	r := &Reader{ASCII: true}
	if r.Image, err = automaton.Open(turkish.Image(grammar.Headword)); err != nil {
		t.Fatal(err)
	}
	if r.Model, err = OpenModel(turkish.Model(grammar.Headword)); err != nil {
		t.Fatal(err)
	}
	for _, table := range []string{
		walkTable(r.Image, "kitabımda"), readingTable(r, "kitabımda"), readingTable(r, "alan"),
		contextTable(r, "Kitabımda geniş bir alan var.", 3), contextTable(r, "Bileti alan yolcu", 1),
	} {
		if !strings.Contains(string(page), "```\n"+table+"```") {
			t.Errorf("docs/design.md lacks this table:\n%s", table)
		}
	}
}
