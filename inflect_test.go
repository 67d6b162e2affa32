package govde_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/govde-nlp/govde"
	"github.com/govde-nlp/govde/internal/lang/turkish"
)

func ExampleLemmatizer_Inflect() {
	l, _ := govde.New()
	fmt.Println(l.Inflect("ağız", "P1sg", "Dat"))
	fmt.Println(l.Inflect("2023", "Loc"))
	// Output:
	// ağzıma <nil>
	// 2023'te <nil>
}

func newInflecter(t testing.TB) *govde.Lemmatizer {
	t.Helper()
	l, err := govde.New()
	if err != nil {
		t.Fatal(err)
	}
	return l
}

// inflectLine takes a lemma, with _ for its spaces, and its morphemes.
func inflectLine(l *govde.Lemmatizer, line string) (string, error) {
	f := strings.Fields(line)
	return l.Inflect(strings.ReplaceAll(f[0], "_", " "), f[1:]...)
}

func TestInflect(t *testing.T) {
	l := newInflecter(t)
	for kind, cases := range map[string]string{
		"roots": `ağız P1sg Dat=ağzıma, kâğıt Acc=kâğıdı, saat Pl=saatler, su Gen=suyun, ben Dat=bana, o Pl Dat=onlara,
			buzdolabı Dat=buzdolabına, buzdolabı P3sg=buzdolabı, buzdolabı Pl P1sg=buzdolaplarım, üzeri=üzeri, üzeri P3sg Loc=üzerinde`,
		"verbs": `gel Neg Aor A1sg=gelmem, gelmek Able Neg Past A1sg=gelemedim, gel Neg NotDoing=gelmeden, demek Prog=diyor,
			beklemek Prog=bekliyor, öldür Caus Inf=öldürtmek, yardım_etmek Fut=yardım edecek, Gelmek Past=Geldi`,
		"standard spellings": `gel Fut A1sg=geleceğim, gel Prog A1sg=geliyorum, gel Imp2pl=gelin, bura Loc=burada,
			çevir Pass Past=çevrildi, koç Acc=koçu, sadakat Gen=sadakatin, acayip=acayip, ne P3sg=nesi`,
		"optional names": `ev Root Sg Nom=ev, ev Root-Pl-Loc=evlerde, gel Pos Past A3sg=geldi`,
		"homographs":     `yemek Dat=yemeğe, yemek Past=yedi, ben NOUN Dat=bene, Işık NOUN Dat=Işığa, kitap ADJ Dat=kitaba`,
		"formed words": `gözlüksüz Pl=gözlüksüzler, gözlüksüz Without Pl=gözlüksüzler, gözlüksüzlük Acc=gözlüksüzlüğü,
			dijitalleştir Become Caus Past=dijitalleştirdi`,
		"unknown words": `zırtaponk Pl=zırtaponklar, zırtapok Acc=zırtapoğu, stalklamak Prog=stalklıyor, blorf Past=blorftu`,
		"names": `Ankara Dat=Ankara'ya, Zonguldak Dat=Zonguldak'a, Ankara With Dat=Ankaralıya, Ahmet Pl=Ahmetler, Kemal Dat=Kemal'e,
			Google Dat=Google'a, Harry Gen=Harry'nin, Beyoğlu Loc=Beyoğlu'nda, Türk_Dil_Kurumu Dat=Türk Dil Kurumu'na,
			Mehmet_Ali Dat=Mehmet Ali'ye, ankara PROPN Dat=ankara'ya`,
		"abbreviations": `TBMM Gen=TBMM'nin, AB Gen=AB'nin, AKP Dat=AKP'ye, NATO Gen=NATO'nun, TÜBİTAK Dat=TÜBİTAK'a,
			ODTÜ With=ODTÜ'lü, A.Ş. Dat=A.Ş.'ye, kg Dat=kg'a, X Loc=X'te`,
		"numbers": `2023 Loc=2023'te, 3,5 Abl=3,5'ten, %40 P3sg=%40'ı, 0 Dat=0'a, 4 Dat=4'e, 4 Ord=4'üncü, 6 Dist=6'şar, 3. Dat=3.'ye,
			300 Dat=300'e, 20.000 Dat=20.000'e, 1.000.000 Dat=1.000.000'a, 14.00 Loc=14.00'te, 14:30 Loc=14:30'da,
			100₺ Ness=100₺'lık, F-16 Dat=F-16'ya`,
	} {
		for c := range strings.SplitSeq(strings.Join(strings.Fields(cases), " "), ", ") {
			line, want, _ := strings.Cut(c, "=")
			if got, err := inflectLine(l, line); got != want {
				t.Errorf("%s: %s gives %q (%v), want %q", kind, line, got, err, want)
			}
		}
	}
}

func TestInflectNamesTheMend(t *testing.T) {
	l := newInflecter(t)
	for line, want := range map[string]string{
		"kitap Dat Pl":                        `Pl cannot follow "kitap Dat"; next may come A1pl,`,
		"kitap Acc Pl":                        "nothing may come next",
		"kitap VERB Past":                     `Past cannot follow "kitap"`,
		"kitap dat":                           `there is no morpheme "dat"; after "kitap", next may come`,
		"👍 Dat":                               "has no letter or digit",
		"_ Dat":                               "the lemma is empty",
		"ev" + strings.Repeat(" Loc Rel", 20): "may have 32 suffixes",
	} {
		if _, err := inflectLine(l, line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: the error is %v, want %q", line, err, want)
		}
	}
}

func TestInflectionsAreReadAsTheirLemma(t *testing.T) {
	l := newInflecter(t)
	for lemma, rows := range map[string]int{"kitap": 91, "burun": 91, "gel": 800, "oku": 800} {
		table, err := l.Inflections(lemma)
		if len(table) < rows {
			t.Errorf("%s has %d forms (%v), want at least %d", lemma, len(table), err, rows)
		}
		for _, row := range table {
			if form, _ := l.Inflect(lemma, row.Morphemes...); form != row.Form {
				t.Errorf("%s %v is %q in the table, and %q alone", lemma, row.Morphemes, row.Form, form)
			}
			if !slices.ContainsFunc(l.Analyze(row.Form), func(r govde.Reading) bool { return r.Lemma == lemma && !r.Guess }) {
				t.Errorf("%s %v gives %q, which is not read as that lemma", lemma, row.Morphemes, row.Form)
			}
		}
	}
}

func morphemeNames(r govde.Reading) (names []string) {
	for _, m := range r.Morphemes {
		names = append(names, m.Name)
	}
	return names
}

// A reading does not record an apostrophe or a circumflex, and several spellings may share one
// (gelin and geliniz, bazen and bazan). Only one of those can come back.
func TestInflectUndoesAnalyze(t *testing.T) {
	const commonest = 50_000
	t.Parallel()
	l := newInflecter(t)
	unmarked := strings.NewReplacer("'", "", "â", "a", "î", "i", "û", "u").Replace
	var forms, readings, exact, sameLetters, sameReading float64
	for form := range turkish.Forms() {
		forms++
		if forms > commonest {
			break
		}
		for _, r := range l.Analyze(form) {
			if r.Unknown || r.Guess || r.ASCII {
				continue
			}
			readings++
			names := morphemeNames(r)
			got, err := l.Inflect(r.Lemma, names...)
			isSame := func(o govde.Reading) bool { return o.Lemma == r.Lemma && slices.Equal(morphemeNames(o), names) }
			switch {
			case got == form:
				exact++
			case unmarked(got) == unmarked(form):
				sameLetters++
			case slices.ContainsFunc(l.Analyze(got), isSame):
				sameReading++
			default:
				t.Logf("%s: %s %v gives %q (%v)", form, r.Lemma, names, got, err)
			}
		}
	}
	for _, share := range []struct {
		what       string
		count, min float64
	}{
		{"the form itself", exact, 96.6},
		{"the form, but for apostrophes and circumflexes", exact + sameLetters, 99.4},
		{"the form, or another spelling of the same reading", exact + sameLetters + sameReading, 99.9},
	} {
		percent := 100 * share.count / readings
		t.Logf("%.3f%% of %.0f readings give %s", percent, readings, share.what)
		if percent < share.min {
			t.Errorf("%.3f%% give %s, want %.1f%%", percent, share.what, share.min)
		}
	}
}

func FuzzInflect(f *testing.F) {
	l := newInflecter(f)
	for _, lemma := range []string{"ağız", "Ankara", "3,", "A.", "mak", "İ", "a ₺", "ev 👍", "\xff", "٣"} {
		f.Add(lemma, "Pl-Dat")
		f.Add(lemma, "VERB-Prog")
		f.Add(lemma, "PROPN-Foo")
	}
	f.Fuzz(func(t *testing.T, lemma, morphemes string) {
		if form, err := l.Inflect(lemma, morphemes); (form == "") == (err == nil) {
			t.Errorf("got %q and the error %v", form, err)
		}
	})
}
