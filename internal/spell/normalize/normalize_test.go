package normalize

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strings"
	"sync"
	"testing"

	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/bench/sample"
	"github.com/govde-nlp/govde/internal/format/stream"
	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/lang/turkish"
)

var open = sync.OnceValues(func() (*Normalizer, error) {
	image, err := automaton.Open(turkish.Image(0))
	if err != nil {
		return nil, err
	}
	model, err := rank.OpenModel(turkish.Model(0))
	if err != nil {
		return nil, err
	}
	return New(image, model, func(word string) string { return word })
})

func normalizer(t testing.TB) *Normalizer {
	t.Helper()
	n, err := open()
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func TestChanges(t *testing.T) {
	n := normalizer(t)
	for typed, meant := range map[string]string{
		"cok guzel bir urun":                   "çok güzel bir ürün",
		"BU BOLUM COK ONEMLI":                  "BU BÖLÜM ÇOK ÖNEMLİ",
		"Isiklar Izmir'de sondu mu":            "Işıklar İzmir'de söndü mü",
		"sinir kapisi acildi":                  "sınır kapısı açıldı",
		"Gunesdogan'in Kandazoglu'na sozu":     "Güneşdoğan'ın Kandazoğlu'na sözü",
		"neyse simdi çıkıyorum, kitapokuyorum": "neyse şimdi çıkıyorum, kitap okuyorum",
		"Washington'in gorusu":                 "Washington'ın görüşü",
		"ogrencilerin yuzde 40'i ve 3'u":       "öğrencilerin yüzde 40'ı ve 3'ü",
		"kitâbı dâhil":                         "kitabı dâhil",
		"BU KİTABİ COK SEVDİM":                 "BU KİTABI ÇOK SEVDİM",
		"kitabin var mi":                       "kitabın var mı",
		"slm, yarin gelicem":                   "selam, yarın geleceğim",
		"Tmm bekliyom":                         "Tamam bekliyorum",
		"napıyon, okuyomusun":                  "ne yapıyorsun, okuyor musun",
		"çoooook güzeeeel, HARİKAAAA":          "çok güzel, HARİKA",
		"herşey bitti, birşeyler yapsakda":     "her şey bitti, bir şeyler yapsak da",
		"biliyorumki evi terketti":             "biliyorum ki evi terk etti",
		"dün Ankaradan geldi":                  "dün Ankara'dan geldi",
		"dun herkez Olaf ile geldi":            "dün herkes Olaf ile geldi",
		"  cok\tguzel 🙂 #cokguzel @gul\r\n":    "  çok\tgüzel 🙂 #cokguzel @gul\r\n",
		"gorusme_notu icin ornek.com/cok":      "gorusme_notu için ornek.com/cok",
	} {
		if got := string(n.Append(nil, []byte(typed))); got != meant {
			t.Errorf("%q gives %q, want %q", typed, got, meant)
		}
	}
}

func TestRightTextStays(t *testing.T) {
	n := normalizer(t)
	for _, text := range []string{
		"", "Bu ise başka bir konu; su içti ve sinir oldu.", "Kalem bende, evdeki kâğıt masada.",
		"XXX. yüzyılda III. Selim ve iPhone", "“Buz Devri”nden sonra Lost'un García'sı geldi.",
		"Sanığın beraatına Samandıra'da (TSK)'nun değil mahkemenin kararı yetti.",
		"this is the end of the story and it is on you", "Москва \xff\xfe \x00", strings.Repeat("ab", 5000),
	} {
		if got := string(n.Append(nil, []byte(text))); got != text {
			t.Errorf("%.60q gives %.60q", text, got)
		}
	}
}

func TestPiecesAndThreadsChangeNothing(t *testing.T) {
	n := normalizer(t)
	long := strings.Repeat("bu ise cok guzel su oldu mu, gelicem. ", 40) + strings.Repeat("Şu işe başka gün su taşıdı mı. ", 40)
	text := sample.Messy(3, 2000) + "\n" + strings.Repeat(long, 5) + "\n"
	want := n.Append(nil, []byte(text))
	for _, config := range []stream.Config{{Threads: 1, PieceSize: stream.MinPieceSize}, {Threads: 4, PieceSize: 1500}, {}} {
		var got bytes.Buffer
		if err := n.Stream(t.Context(), &got, strings.NewReader(text), config); err != nil || !bytes.Equal(got.Bytes(), want) {
			t.Errorf("%+v gives other output, or %v", config, err)
		}
	}
}

func TestStreamEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := normalizer(t).Stream(ctx, io.Discard, strings.NewReader("cok\n"), stream.Config{}); !errors.Is(err, context.Canceled) {
		t.Errorf("the error is %v", err)
	}
}

func TestFaultyRulesNameTheirLine(t *testing.T) {
	for _, line := range []string{"shrt selam slm", "short selam sl4m", "spoken yo", "spoken ^$ yor"} {
		if _, err := parseRules(normalizer(t).alphabet, "# a comment\n"+line); err == nil || !strings.Contains(err.Error(), "informal.txt:2") {
			t.Errorf("%q gives %v", line, err)
		}
	}
}

func FuzzLinesAreKept(f *testing.F) {
	for _, seed := range []string{"slm\ncoook guzel'mi", "a'b'c A.S.'de e-posta'yi", "mi mi\n\nnapıyonnnğ", "bibibibibibi", "3'u I'I"} {
		f.Add(seed)
	}
	n := normalizer(f)
	f.Fuzz(func(t *testing.T, text string) {
		if got := n.Append(nil, []byte(text)); bytes.Count(got, []byte("\n")) != strings.Count(text, "\n") {
			t.Errorf("%q gives %q", text, got)
		}
	})
}
