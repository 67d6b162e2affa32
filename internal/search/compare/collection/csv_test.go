package collection

import (
	"slices"
	"strings"
	"testing"
)

func TestTopicsAsSpreadsheetsSaveThem(t *testing.T) {
	want := []Query{{"1", "kuş gribi, nedir"}, {"2", "su"}}
	for _, text := range []string{
		"1,kuş,\"gribi,\nnedir\",\n2,su,,\n",
		"1;kuş;gribi, nedir;;\n;;;\n  \n2;su;;;\n",
		"sep=|\n1|kuş|gribi, nedir|\n2|su||",
		"Konular, 2024\n\n Description \tQuery ID\tNot\tTİTLE\ngribi, nedir\t1\tx\tkuş\n\t2\t\tsu\n",
	} {
		if got, err := topicsOf(strings.NewReader(text)); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q gives %q (%v)", text, got, err)
		}
	}
	for _, text := range []string{"1,a,b,c\n2,a,b,c,d\n", "id,title\n1,a,b\n", "1,a,b,c\n2,\"a\n", "1,a,b,c\n2\n"} {
		if _, err := topicsOf(strings.NewReader(text)); err == nil || !strings.HasPrefix(err.Error(), "f:2: ") {
			t.Errorf("%q gives %v", text, err)
		}
	}
}
