package engine

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/device/devicetest"
	"github.com/govde-nlp/govde/internal/format/stream"
)

var seedTexts = []string{
	"Kitaplarımızı İzmir'den getirdiler. Dr. Ayşe 1987’de gelmiş miydi?\nBileti alan koyun aldı",
	"cocuklarin isiklari KAĞIDI kârı Bakanligi'na O'Brien'ın xyzfluencerlardan TBMM'NİN 3.'sü %5'i ' 'ya",
	"www.örnek.com.tr/a?b=(c) ali@örnek.com e-postayı 12:30'da 1.000,5 vb. T.C.'nin ...\r\n\n",
	"i\u0307zmir´e go\u0308zu\u0308 kitap\u00adları ﬁlmler ýþýklarý café'de",
	"Ã§ocuklar Ankaraâ€™ya",
	strings.Join(scraps, ""),
}

func FuzzDevices(f *testing.F) {
	var hosts, cards []*Engine
	for _, info := range devicetest.List(f) {
		d := devicetest.Open(f, info)
		for _, c := range []Config{{Mode: Context}, {Mode: Word, NoASCII: true}, {Mode: Greedy}} {
			for _, text := range seedTexts {
				f.Add(text, uint8(len(hosts)))
			}
			c.Threads = 1
			hosts = append(hosts, newEngine(f, c))
			c.Device = d
			cards = append(cards, newEngine(f, c))
			// A driver may compile at the first launch, for longer than the fuzzer lets an input take.
			run(f, cards[len(cards)-1], seedTexts[0], StreamConfig{})
		}
	}
	f.Fuzz(func(t *testing.T, text string, which uint8) {
		host, card := hosts[int(which)%len(hosts)], cards[int(which)%len(cards)]
		for _, c := range []StreamConfig{{Format: TSV, PieceSize: 64 << 10}, {Format: TSV, PieceSize: 64 << 10, Fields: true}} {
			checkSame(t, fmt.Sprintf("%+v", c), run(t, card, text, c), run(t, host, text, c))
		}
		words := strings.Split(text, " ")
		packed, ends := pack(words)
		got, want := make([]rank.ID, len(words)), make([]rank.ID, len(words))
		_, hostErr := host.Batch(t.Context(), want, packed, ends)
		if _, err := card.Batch(t.Context(), got, packed, ends); err != nil || hostErr != nil || !slices.Equal(got, want) {
			t.Errorf("%q: the batch gives %x, want %x (%v, %v)", words, got, want, err, hostErr)
		}
	})
}

// The text is repeated until it has to be cut, at another place in it each time.
func FuzzPieces(f *testing.F) {
	for i, text := range append(seedTexts, "fark ettiler ", "a", "\u00ad") {
		f.Add(text, uint8(i), uint8(i))
	}
	c := Config{Threads: 1, JoinPhrases: true, Phrases: []string{"fark etmek", "a a"}}
	one := newEngine(f, c)
	c.Threads = 3
	many := newEngine(f, c)
	f.Fuzz(func(t *testing.T, text string, format, size uint8) {
		text = strings.Repeat(text, 1+6*stream.MinPieceSize/(len(text)+1))
		c := StreamConfig{Format: Format(format % 3), Fields: format&4 != 0}
		want := run(t, one, text, c)
		c.PieceSize = stream.MinPieceSize + int(size)
		checkSame(t, fmt.Sprintf("%+v", c), run(t, many, text, c), want)
	})
}
