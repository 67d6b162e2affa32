package userdict

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/lang/grammar"
	"github.com/govde-nlp/govde/internal/lang/turkish"
)

func build(t testing.TB, source string, alone bool) *automaton.Image {
	t.Helper()
	d, err := Build("words", source, alone, grammar.Headword)
	if err != nil {
		t.Fatal(err)
	}
	return d.Image
}

// lemma returns the lemma of a word's longest dictionary stem, or "".
func lemma(m *automaton.Image, word string) string {
	r := rank.Reader{Image: m, ASCII: true}
	r.Greedy([]byte(word))
	if match := r.Matches([]byte(word))[0]; match.Flags == 0 {
		return m.Lemma(uint32(match.ID))
	}
	return ""
}

// The greedy walk has only the treebank convention's trie.
func TestNoChangesKeepTheTables(t *testing.T) {
	base, err := automaton.Open(turkish.Image(grammar.Treebank))
	if err != nil {
		t.Fatal(err)
	}
	same, err := (&Dictionary{Image: build(t, "", false)}).For(grammar.Treebank, true)
	if err != nil {
		t.Fatal(err)
	}
	for section := range automaton.SectionTags + 1 {
		if !bytes.Equal(same.File.Section(section), base.File.Section(section)) {
			t.Errorf("section %d differs", section)
		}
	}
}

func TestAnImageIsCompiledAgainOnlyForTheOtherConvention(t *testing.T) {
	stored, err := Build("words", "zibidop", false, grammar.Treebank)
	if err != nil {
		t.Fatal(err)
	}
	file := stored.Image.File.Bytes
	for c, inPlace := range map[grammar.Convention]bool{0: true, grammar.Treebank: true, grammar.Headword: false} {
		d, err := Read("x", file, c)
		if err != nil {
			t.Fatal(err)
		}
		if (&d.Image.File.Bytes[0] == &file[0]) != inPlace || (len(d.Warnings) == 0) != inPlace || lemma(d.Image, "zibidobu") != "zibidop" {
			t.Errorf("for %q it is in %v, with the warnings %q", c, d.Image.Convention(), d.Warnings)
		}
	}
	first, _ := stored.For(grammar.Headword, false)
	if second, err := stored.For(grammar.Headword, false); err != nil || first != second {
		t.Errorf("the conversion is not kept (%v)", err)
	}
}

func TestEveryFaultIsReported(t *testing.T) {
	faulty := []string{"kitap NOUNN", "kitap NOUN voicng", "=> ev", "a => b => c", "ev -> evler", "-", "! ev drop", "k\xffp", "ev\tİSİM",
		"ev NOUN x>Nowhere", "a\x01b", strings.Repeat("a", 81), strings.Repeat("ab ", 50), "tşk => sağ ol"}
	_, err := Build("words", "tşk => teşekkür\n"+strings.Join(faulty, "\n")+"\nev\n", false, grammar.Headword)
	if err == nil {
		t.Fatal("no error")
	}
	messages := strings.Split(err.Error(), "\n")
	if len(messages) != len(faulty) {
		t.Fatalf("%d faults, want %d:\n%v", len(messages), len(faulty), err)
	}
	for i, m := range messages {
		if !strings.HasPrefix(m, "words:"+strconv.Itoa(i+2)+": ") {
			t.Errorf("for %q: %s", faulty[i], m)
		}
	}
}

func TestAlone(t *testing.T) {
	m := build(t, "zibidop\nsaat\ngelmek", true)
	for word, want := range map[string]string{"zibidobu": "zibidop", "saatler": "saat", "gelir": "gel", "kitabı": ""} {
		if got := lemma(m, word); got != want {
			t.Errorf("%s gives %q, want %q", word, got, want)
		}
	}
}

// The file stays for good: every release must open it.
func TestVersion1(t *testing.T) {
	d, err := Open("testdata/v1.image.gz", grammar.Headword)
	if err != nil {
		t.Fatal(err)
	}
	for word, want := range map[string]string{"zibidobu": "zibidop", "googleladık": "googlela", "tşk": "teşekkür", "kitabı": ""} {
		if got := lemma(d.Image, word); got != want {
			t.Errorf("%s gives %q, want %q", word, got, want)
		}
	}
}

func reseal(file []byte) []byte {
	if len(file) >= 24 {
		binary.LittleEndian.PutUint32(file[16:], crc32.Checksum(file[20:], crc32.MakeTable(crc32.Castagnoli)))
	}
	return file
}

func TestImageOfAnotherGrammarIsRecompiled(t *testing.T) {
	m := build(t, "zibidop", true)
	clear(m.File.Section(automaton.SectionNodes))
	m.File.Section(automaton.SectionProvenance)[0]++
	d, err := Read("old", reseal(m.File.Bytes), 0)
	if err != nil || len(d.Warnings) != 1 || lemma(d.Image, "zibidobu") != "zibidop" || lemma(d.Image, "kitabı") != "" {
		t.Fatalf("%v, %+v", err, d)
	}
}

func TestDamagedImages(t *testing.T) {
	good := build(t, "zibidop\nzibil\ngelmek", true)
	file := good.File.Bytes
	newer, flipped := bytes.Clone(file), bytes.Clone(file)
	newer[8]++
	flipped[len(file)/2]++
	for want, data := range map[string][]byte{"truncated": file[:len(file)-1], "upgrade govde": newer, "checksum": flipped} {
		if _, err := Read("x", data, 0); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	// With a right checksum, an image is either refused or safe to walk.
	nodes, size := good.File.Extent(automaton.SectionNodes)
	from := nodes + 4*good.FirstTrieNode
	_, stems := good.File.Extent(automaton.SectionStems)
	r, refused := rand.New(rand.NewPCG(1, 1)), 0
	const trials = 200
	for range trials {
		data := bytes.Clone(file)
		data[from+r.Uint32N(nodes+size+stems-from)] ^= 1 << r.IntN(8)
		d, err := Read("x", reseal(data), 0)
		if err != nil {
			refused++
			continue
		}
		for _, word := range []string{"zibidobu", "zibiller", "geliyor", "zibidoplarimiz"} {
			lemma(d.Image, word)
		}
	}
	if refused < trials/2 {
		t.Errorf("only %d of %d were refused", refused, trials)
	}
}
