package govde_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/govde-nlp/govde"
)

func Example() {
	l, err := govde.New()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(l.Lemma("kitaplarımızdan"))
	// Output: kitap
}

func ExampleLemmatizer_Tokens() {
	l, _ := govde.New()
	for t := range l.Tokens("Çocuklar İzmir'e gitti.") {
		fmt.Println(t.Start, t.End, t.Lemma, t.POS)
	}
	// Output:
	// 0 9 çocuk NOUN
	// 10 18 izmir PROPN
	// 19 24 git VERB
	// 24 25 . PUNCT
}

func ExampleLemmatizer_Stream() {
	l, _ := govde.New(govde.WithoutStopWords())
	in := strings.NewReader("Kediler ve köpekler koşuyor.\nBu ağacın yaprakları sarardı.\n")
	if err := l.Stream(context.Background(), os.Stdout, in, govde.StreamOptions{}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// kedi köpek koş
	// ağaç yaprak sarar
}

func ExampleLemmatizer_AppendIDs() {
	l, _ := govde.New()
	words := []string{"burnum", "burunlar", "Betyaakov'un"}
	var batch govde.Batch
	for _, w := range words {
		batch.Add(w)
	}
	ids, err := l.AppendIDs(context.Background(), nil, batch)
	if err != nil {
		log.Fatal(err)
	}
	for i, id := range ids {
		fmt.Println(l.LemmaOf(id, words[i]), id.Known(), id == ids[0])
	}
	// Output:
	// burun true true
	// burun true true
	// betyaakov false false
}

func ExampleLemmatizer_Analyze() {
	l, _ := govde.New()
	best := l.Analyze("kitabımda")[0]
	fmt.Println(best.Lemma, best.POS, best.Features)
	for _, m := range best.Morphemes {
		fmt.Println(m.Start, m.End, m.Text, m.Name)
	}
	// Output:
	// kitap NOUN Case=Loc|Number=Sing|Number[psor]=Sing|Person=3|Person[psor]=1
	// 0 5 kitab Root
	// 5 8 ım P1sg
	// 8 10 da Loc
}

func ExampleLemmatizer_Stream_treebank() {
	l, _ := govde.New()
	in := strings.NewReader("1\tAnkara'ya\t_\t_\t_\t_\t2\tobl\t_\t_\n2\tgittik\t_\t_\t_\t_\t0\troot\t_\t_\n\n")
	if err := l.Stream(context.Background(), os.Stdout, in, govde.StreamOptions{Input: govde.InputCoNLLU}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// 1	Ankara'ya	Ankara	_	_	_	2	obl	_	_
	// 2	gittik	git	_	_	_	0	root	_	_
}

func ExampleWithCandidates() {
	l, _ := govde.New(govde.WithCandidates())
	t := l.Word("yazarlar")
	fmt.Println(t.Lemma, t.Candidates)
	// Output: yazar [yaz]
}

func ExampleWithoutASCII() {
	lenient, _ := govde.New()
	strict, _ := govde.New(govde.WithoutASCII())
	fmt.Println(lenient.Lemma("cocuk"), strict.Word("cocuk").Unknown)
	// Output: çocuk true
}
