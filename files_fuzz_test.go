package govde_test

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/govde-nlp/govde"
	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/analysis/userdict"
	"github.com/govde-nlp/govde/internal/lang/grammar"
	"github.com/govde-nlp/govde/internal/lang/turkish"
	"github.com/govde-nlp/govde/internal/sys/flat"
	"github.com/govde-nlp/govde/internal/sys/flat/flattest"
)

const (
	wordFile = "zibidop\nzibil ADJ\ngelmek\nkâğıt NOUN voicing\nZorbantek\ntşk => teşekkür\n!covid\nwi-fi\nfark etmek\ncafé\n"
	itsWords = "Zibidobu zibiller geliyor kagidi Zorbantek'in tşk covid wi-fi'ye fark ettiler caféler zibidpo bilinmezlerden"
)

// exercise uses a dictionary or a model in every way. Their lemmas may be
// nonsense, but must still fit the text. A speller's first suggestion takes long,
// so only one turn in 16 asks for any.
func exercise(t *testing.T, option govde.Option, text string, turn uint8) {
	t.Helper()
	l, s := newLemmatizer(t, option, govde.WithThreads(1), govde.WithPhrases(), govde.WithCandidates(), govde.WithoutStopWords()), newSpeller(t, option)
	checkTokens(t, l, text)
	for i, word := range strings.Fields(text) {
		checkMorphemes(t, l, word)
		if !s.Correct(word) && turn%16 == 0 && i < 16 {
			if got := s.Suggest(word, 2); len(got) > 2 {
				t.Fatalf("%q has the suggestions %q", word, got)
			}
		}
	}
	checkLines(t, text, streamed(t, l, text, govde.StreamOptions{}))
	checkLines(t, text, streamed(t, l, text, govde.StreamOptions{Format: govde.FormatJSONL}))
}

func FuzzDictionaryText(f *testing.F) {
	for i, source := range []string{
		wordFile, "- kitap\n-yokki\n# not\nC# PROPN # dil\r\n", "burun\tNOUN\tdrop\nev\t12\nhak noun double front\n",
		"ben PRON ban>Noun +bi>Noun\nsu NOUN sounds=sü base=s from=Pl\n", "a => b => c\n-\nx NUON\n\xff\n", "Ã§ay\nﬁlm\ni\u0307p\n\u00ad\n",
	} {
		f.Add(source, true, uint8(i))
	}
	f.Add(wordFile, false, uint8(1))
	located := regexp.MustCompile(`^f:(\d+): .`)
	f.Fuzz(func(t *testing.T, source string, alone bool, turn uint8) {
		d, err := userdict.Build("f", source, alone, grammar.Headword)
		if err != nil {
			for fault := range strings.Lines(err.Error()) {
				m := located.FindStringSubmatch(fault)
				if m == nil {
					t.Fatalf("%q names no line", fault)
				}
				if n, _ := strconv.Atoi(m[1]); n < 1 || n > strings.Count(source, "\n")+1 {
					t.Fatalf("%q names a line that is not there", fault)
				}
			}
			return
		}
		opened, err := openImage(t, d.Image.File.Bytes)
		if err != nil {
			t.Fatalf("the image does not open: %v", err)
		}
		if again, err := userdict.Rebuild("f", d.Image.File.Bytes, false, grammar.Headword); err != nil || !bytes.Equal(again.Image.File.Bytes, d.Image.File.Bytes) {
			t.Fatalf("the image's source gives another image (%v)", err)
		}
		exercise(t, govde.WithDictionary(opened), source+" "+strings.Join(strings.Fields(source), "ları "), turn)
	})
}

func openImage(t *testing.T, image []byte) (*govde.Dictionary, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "image")
	if err := os.WriteFile(path, image, 0o600); err != nil {
		t.Fatal(err)
	}
	return govde.OpenDictionary(path)
}

// An image is either refused or safe to use.
func FuzzImage(f *testing.F) {
	d, err := userdict.Build("f", wordFile, true, grammar.Headword)
	if err != nil {
		f.Fatal(err)
	}
	f.Add([]byte{}, uint8(0))
	for section := range 15 {
		f.Add(flattest.Patch(section, 7, 1), uint8(1))
		f.Add(flattest.Patch(section, 19, 0xff), uint8(8))
	}
	f.Fuzz(func(t *testing.T, patches []byte, turn uint8) {
		opened, err := openImage(t, flattest.Apply(d.Image.File.Bytes, patches))
		if err == nil {
			exercise(t, govde.WithDictionary(opened), itsWords, turn)
		} else if len(patches) == 0 {
			t.Fatal(err)
		}
	})
}

// A model is either refused or safe to use.
func FuzzModel(f *testing.F) {
	// Patches seldom hit a feature that is in use, so all weights are changed too.
	const slots, weightBits = 1, 0xfff << 20
	for i, weights := range [][2]uint32{{weightBits, 0}, {0, 0}, {0, 0x7ff << 20}, {0, 0x800 << 20}, {weightBits, weightBits}} {
		f.Add(weights[0], weights[1], []byte{}, hardTexts[0], uint8(13+i))
	}
	for section := range 4 {
		f.Add(uint32(weightBits), uint32(0), slices.Concat(flattest.Patch(section, 3, 0xfc), flattest.Patch(section, 11, 0xfc)), "koyun alanı", uint8(1))
	}
	f.Fuzz(func(t *testing.T, keep, flip uint32, patches []byte, text string, turn uint8) {
		model, err := rank.OpenModel(bytes.Clone(turkish.Model(grammar.Headword)))
		if err != nil {
			t.Fatal(err)
		}
		for i, all := 0, flat.View[uint32](model.File, slots); i < len(all); i++ {
			all[i] = all[i]&(keep|^uint32(weightBits)) ^ flip&weightBits
		}
		option := govde.WithModel(flattest.Apply(model.File.Bytes, patches))
		if _, err := govde.New(option); err == nil {
			exercise(t, option, text, turn)
		} else if len(patches) == 0 {
			t.Fatal(err)
		}
	})
}
