package text

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"
)

// show lists the tokens of s with a space between them.
func show(split func([]Span, []byte) []Span, s string) string {
	var tokens []string
	for _, sp := range split(nil, []byte(s)) {
		tokens = append(tokens, s[sp.Start:sp.End])
	}
	return strings.Join(tokens, " ")
}

var wholeTokens = map[Kind][]string{
	Word: {
		"kitap", "IŞIKLARI", "kâğıt", "Ankara'ya", "Ankara’ya", "Ankara‘ya", "Konyaʼdan", "Bursa`ya", "Van´a", "Muş′a",
		"Rize\u0092de", "O'Brien'ın", "ABD'ye", "A.Ş.'nin", "A.Ş", "A.S\u0327.", "T.C.", "Dr.", "PROF.", "vb.", "Şti.'nin",
		"F-16'lar", "Covid-19", "e-posta", "Kur'an-ı", "3G", "5-A", "H2O", "c\u0327ic\u0327ek", "kitap\u00adları",
		"Москва", "كتاب", "東京", "किताब", "ki\xfftap", "\xc3", "\x97", "ki\ufffdtap", "ėķ",
	},
	Number:  {"7", "1987'de", "3,5'ten", "14:30'da", "1.250.000", "12.05.2020", "12/05/2020", "2'nci", "2-1'lik", "٣٤"},
	Punct:   {".", "...", "…", "'", "“", "\u0093", "-", "(", "‼\ufe0f"},
	Symbol:  {"%", "₺", "$", "+", "×", "÷", "😀", "❤\ufe0f"},
	Newline: {"\n"},
	URL: {
		"ornek.com", "ornek.com.tr", "ornek.com'da", "ORNEK.COM", "örnek-site.org/a/b?c=1", "www.ornek.de",
		"https://ornek.com/a_(b)#c", "http://localhost:8080/", "ali.veli+not@ornek.de", "ali@ornek.com'a",
		"#etiket", "#29Ekim", "#İyi_Geceler", "@ali", "@_ali_42", "@ali'nin", "@ali_’ye",
	},
}

func TestWholeTokens(t *testing.T) {
	for kind, tokens := range wholeTokens {
		for _, token := range tokens {
			if got := KindOf([]byte(token)); got != kind {
				t.Errorf("KindOf(%q) = %v, want %v", token, got, kind)
			}
			for _, after := range []string{"", " ve", ", ve", "\n", ")"} {
				if got, want := AppendSpans(nil, []byte(token+after))[0], span(0, len(token), kind); got != want {
					t.Errorf("%q starts with %v, want %v", token+after, got, want)
				}
			}
		}
	}
}

func TestAppendSpans(t *testing.T) {
	for _, c := range [][2]string{
		{"", ""},
		{" \t\r ", ""},
		{"Geldi, gördü. Gitti.", "Geldi , gördü . Gitti ."},
		{"bir\r\n\niki", "bir \n \n iki"},
		{"'Ankara' dedi", "' Ankara ' dedi"},
		{"‘Çalıkuşu’nu’ “okudu”", "‘ Çalıkuşu’nu ’ “ okudu ”"},
		{"%5'i 20₺ $3", "% 5'i 20 ₺ $ 3"},
		{"Ankara-İstanbul", "Ankara - İstanbul"},
		{"geldi.Sonra", "geldi . Sonra"},
		{"geldi.Net konuştu", "geldi . Net konuştu"},
		{"Prof.Dr. Ayşe", "Prof. Dr. Ayşe"},
		{"Gelen o. Bu bir av.", "Gelen o . Bu bir av ."},
		{"G.Antep", "G . Antep"},
		{"2. kat, 3, 4.", "2 . kat , 3 , 4 ."},
		{"ve/veya", "ve / veya"},
		{"3×4 a÷b", "3 × 4 a ÷ b"},
		{"belki....", "belki ... ."},
		{"(https://ornek.com/a).", "( https://ornek.com/a ) ."},
		{"ali@ornek.com.Sonra", "ali@ornek.com . Sonra"},
		{"@ali ali@ev", "@ali ali @ev"},
		{"C# ve F#, #1 3 # 4 @ 5 #_", "C # ve F # , # 1 3 # 4 @ 5 # _"},
		{"#bir#iki,@üç. a@b.com @ornek.com", "#bir #iki , @üç . a@b.com @ ornek.com"},
		{"🇹🇷🇦🇿🇹 oldu👍🏽👍", "🇹🇷 🇦🇿 🇹 oldu 👍🏽 👍"},
		{"1️⃣2️⃣ilk3️⃣ 4.5️⃣ #️⃣a", "1️⃣ 2️⃣ ilk 3️⃣ 4 . 5️⃣ #️⃣ a"},
		{"+\u200d😀 😀\u200d+", "+\u200d 😀 😀\u200d +"},
		{"bir\u00a0iki\u2009üç\u3000dört\x00beş", "bir iki üç dört beş"},
		{"\ufeffbir \u200f iki", "bir iki"},
	} {
		if got := show(AppendSpans, c[0]); got != c[1] {
			t.Errorf("%q: got %q, want %q", c[0], got, c[1])
		}
	}
}

func TestAppendFields(t *testing.T) {
	got := AppendFields(nil, []byte("a-bc,\t?! 2.\r\n%5 a\u00a0b"))
	want := []Span{{0, 5, Word}, {6, 8, Punct}, {9, 11, Number}, {12, 13, Newline}, {13, 15, Word}, {16, 20, Word}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestLongTokenIsCut(t *testing.T) {
	b := []byte("a" + strings.Repeat("ş", MaxToken/2+1) + " ve")
	want := []Span{span(0, MaxToken-1, Word), span(MaxToken-1, MaxToken+3, Word), span(MaxToken+4, MaxToken+6, Word)}
	for name, split := range splitters {
		if got := split(nil, b); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

const sample = "Prof. Dr. Ayşe Yılmaz, 1987'de İzmir’den yola çıkan öğrencilerinin %3,5'inin bugün öğretmenlik yaptığını " +
	"söyledi. Araştırmanın sonuçları önümüzdeki hafta düzenlenecek bir toplantıda kamuoyuyla paylaşılacak.\n"

func TestNoAllocation(t *testing.T) {
	b := []byte(sample + "www.ornek.com/a e-posta")
	spans, out := make([]Span, 0, len(b)), make([]byte, 0, 2*len(b))
	if n := testing.AllocsPerRun(10, func() {
		AppendSpans(spans, b)
		AppendFields(spans, b)
		AppendLower(out, b)
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

// BenchmarkSplit reads the file that GOVDE_CORPUS names. The fallback repeats
// one line, which flatters the branch predictor.
func BenchmarkSplit(b *testing.B) {
	corpus := []byte(strings.Repeat(sample, 5000))
	if name := os.Getenv("GOVDE_CORPUS"); name != "" {
		var err error
		if corpus, err = os.ReadFile(name); err != nil {
			b.Fatal(err)
		}
	}
	words := len(bytes.Fields(corpus))
	for name, split := range splitters {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(corpus)))
			var spans []Span
			for b.Loop() {
				for line := range bytes.Lines(corpus) {
					spans = split(spans[:0], line)
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*words), "ns/word")
		})
	}
}
