package sentence

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"
)

// In each case a | stands where a sentence ends.
var cases = []string{
	"Yağmur dindi.| Çıkalım mı?| Olur!| Hadi",
	"Prof. Dr. Ayşe Kaya geldi.| Gül Sok. No. 5'te oturuyor.",
	"Gn. Md. Ali Bey ve M. Kemal Öz geldi.| T.C. Merkez Bankası sustu.",
	"Elma, armut vb. meyveler aldık.| Tuz, biber vb.| Sonra pişirdik.",
	"Karar TBMM.| Meclis toplandı.| Gelen o.| Ali değil.",
	"Kızım 3. sınıfta.| II. Dünya Savaşı'nı ve 19. Yüzyıl'ı okuyor.",
	"Yıl 1923.| Ankara başkent.| Oran yüzde 12.| Maç 3-1.| Yaşı 25.| Ama genç değil.",
	"Kanunun on iki. maddesi değişti.",
	"1. Giriş bölümü kısadır.| 2. Sonuç uzundur.",
	`"Geliyor musun?" diye sordu.| "Evet."| Kapıyı açtı.`,
	"“Geldim.| Gördüm.” dedi.| “Sonra?”| ''Bitti.''| Sustu.",
	`Sustu.| " Neden? " dedi.| "Bilmem.", demiş.`,
	"Ne oldu? dedi.| - Hiç.| - Peki.",
	"Büyük (!) Usta geldi (bkz. Ek A. Tablo 2).| (Kimse görmedi.| Yazık.)| Bitti.",
	"Ayraç (kapanmadı.| Yine de biter.",
	"Ben... ben bilmiyorum...| Belki…| Ne?!| Yok . . .| Tamam.",
	"ürün güzel.| kargo geç geldi!| yine de iyi :(| \n\nsağ olun",
	"Geldi.|Sonra rapor.pdf dosyasını açtı.| .NET kurulu.",
	"Harika! 😀| Yine alırım.",
	"Başlık| \n \r\nUzun cümle\nAnkara'da biter.|\nDr.|\n\nSon",
}

func read(t testing.TB, r io.Reader, breaks Breaks) (all []Sentence) {
	t.Helper()
	for reader := NewReader(r, breaks); ; {
		batch, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return all
		} else if err != nil {
			t.Fatal(err)
		}
		all = append(all, batch...)
	}
}

func check(t *testing.T, marked string, breaks Breaks) {
	t.Helper()
	var got, want []string
	for s := range strings.SplitSeq(marked, "|") {
		want = append(want, strings.TrimSpace(s))
	}
	for _, s := range read(t, strings.NewReader(strings.ReplaceAll(marked, "|", "")), breaks) {
		got = append(got, s.Text)
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestRules(t *testing.T) {
	for _, marked := range cases {
		check(t, marked, Paragraphs)
	}
}

func TestLineBreaks(t *testing.T) {
	check(t, "Başlık|\nGeldi.| Gitti\n", Lines)
	check(t, "Başlık|\nGeldi . Gitti\n", OnlyLines)
}

func TestEndlessTextIsCutAndLosesNothing(t *testing.T) {
	for _, unit := range []string{"söz ", "ğ", ".", "! ", "(", "Dr. ", "\"", "😀"} {
		in := "a" + strings.Repeat(unit, 3*batchSize/len(unit))
		var joined strings.Builder
		for _, s := range read(t, strings.NewReader(in), Paragraphs) {
			if len(s.Text) > MaxBytes || !utf8.ValidString(s.Text) {
				t.Fatalf("%q: a sentence of %d bytes is too long or cuts a character", unit, len(s.Text))
			}
			joined.WriteString(s.Text)
			if !s.Glued {
				joined.WriteByte(' ')
			}
		}
		if strings.TrimSpace(joined.String()) != strings.TrimSpace(in) {
			t.Errorf("%q: the sentences do not add up to the text", unit)
		}
	}
}

func TestEndlessSpace(t *testing.T) {
	check(t, "Bir|"+strings.Repeat(" ", 3*batchSize)+"iki", Paragraphs)
}

func TestDoesNotReadPastACertainEnd(t *testing.T) {
	for in, breaks := range map[string]Breaks{"Geldi\n\n": Paragraphs, "Geldi. Sonra ": Paragraphs, "Geldi\n": Lines} {
		var rest strings.Reader
		rest.Reset("unread")
		batch, err := NewReader(io.MultiReader(strings.NewReader(in), &rest), breaks).Next()
		if len(batch) != 1 || err != nil || rest.Len() == 0 {
			t.Errorf("%q: got %v, %v, with %d bytes unread", in, batch, err, rest.Len())
		}
	}
}

func FuzzReadsDoNotMatter(f *testing.F) {
	for _, marked := range cases {
		f.Add(strings.ReplaceAll(marked, "|", ""), uint8(Paragraphs))
	}
	f.Add("\ufeffa.\u00a0B\xff\u2029c"+strings.Repeat("ğ", MaxBytes), uint8(Lines))
	f.Fuzz(func(t *testing.T, in string, mode uint8) {
		breaks := Breaks(mode) % (OnlyLines + 1)
		whole := read(t, strings.NewReader(in), breaks)
		if bytewise := read(t, iotest.OneByteReader(strings.NewReader(in)), breaks); !slices.Equal(whole, bytewise) {
			t.Errorf("at once: %#v\nbyte by byte: %#v", whole, bytewise)
		}
	})
}
