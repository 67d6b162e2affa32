package table

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"
)

func newFiller() *Filler {
	return &Filler{Field: "metin", Added: "yeni", Threads: 2, Convert: func(dst, lines []byte) ([]byte, error) { return append(dst, lines...), nil }}
}

func fill(t testing.TB, r io.Reader, format Format) (string, error) {
	var out strings.Builder
	err := newFiller().Fill(t.Context(), &out, r, format)
	return out.String(), err
}

func checkFills(t *testing.T, format Format, cases [][2]string) {
	for _, c := range cases {
		for _, r := range []io.Reader{strings.NewReader(c[0]), iotest.OneByteReader(strings.NewReader(c[0]))} {
			if got, err := fill(t, r, format); got != c[1] || err != nil {
				t.Errorf("%q\n got %q, %v\nwant %q", c[0], got, err, c[1])
			}
		}
	}
}

func TestCSV(t *testing.T) {
	checkFills(t, CSV, [][2]string{
		{"", ""},
		{"no,metin", "no,metin,yeni\n"},
		{"no,metin\n1,ev\n2,\"a \"\"b\"\"\r\n\nc\"", "no,metin,yeni\n1,ev,ev\n2,\"a \"\"b\"\"\r\n\nc\",\"a \"\"b\"\" c\"\n"},
		{"\ufeff METİN ;no\r\nev, su;3,5\r\n", "\ufeff METİN ;no;yeni\r\nev, su;3,5;\"ev, su\"\r\n"},
		{"METIN\tno\r\"Evet dedi\t1\r", "METIN\tno\tyeni\r\"Evet dedi\t1\t\"\"\"Evet dedi\"\r"},
		{"sep=|\nno|metin\n1|ev\n", "sep=|\nno|metin|yeni\n1|ev|ev\n"},
		{"Metin,,\n\n# 5\" disk; a, b\nno,metin,x\n1,ev,2\n", "Metin,,\n\n# 5\" disk; a, b\nno,metin,x,yeni\n1,ev,2,ev\n"},
		{"Rapor, Ocak\nno;metin\n1;ev\n", "Rapor, Ocak\nno;metin;yeni\n1;ev;ev\n"},
		{"no,metin,x\n\n  \n,,\n1\n2,ev\n3,su,,,\n", "no,metin,x,yeni\n\n  \n,,,\n1,,,\n2,ev,,ev\n3,su,,su\n"},
		{"no, \"metin\"\n1, \"a, b\" \n2,\"Evet\" dedi\n", "no, \"metin\",yeni\n1, \"a, b\" ,\"a, b\"\n2,\"Evet\" dedi,\"\"\"Evet\"\" dedi\"\n"},
		{",metin\n0,ev\n", ",metin,yeni\n0,ev,ev\n"},
		{"metin\nev, su\n\"a;b\"\n", "metin,yeni\n\"ev, su\",\"ev, su\"\n\"a;b\",\"a;b\"\n"},
		{"Metin,metin\na,b\n", "Metin,metin,yeni\na,b,b\n"},
		{"metin,no\n=1+1,1\n+a,2\n-a,3\n@a,4\n", "metin,no,yeni\n=1+1,1,'=1+1\n+a,2,'+a\n-a,3,'-a\n@a,4,'@a\n"},
	})
}

func TestJSONL(t *testing.T) {
	checkFills(t, JSONL, [][2]string{
		{"", ""},
		{`{"n": 1e400, "metin": "ev\nsu\u0131", "x": {"metin": ["}"]} }` + "\r\n\n{}\n" + `{"metin":null}` + "\n" + `{" Metin":12}`,
			`{"n": 1e400, "metin": "ev\nsu\u0131", "x": {"metin": ["}"]},"yeni":"ev suı"}` + "\r\n\n" + `{"yeni":null}` + "\n" +
				`{"metin":null,"yeni":null}` + "\n" + `{" Metin":12,"yeni":"12"}` + "\n"},
	})
}

func TestFaultsNameTheirCause(t *testing.T) {
	for _, c := range []struct {
		format           Format
		in, cause, first string
	}{
		{CSV, "Rapor\nno;yazi\n", `no column is called "metin"; line 2 has "no", "yazi"`, ""},
		{CSV, "METIN,Metin\n", "line 1: columns 1 and 2", ""},
		{CSV, "metin,yeni\n", "already", ""},
		{CSV, "no,metin\n1,\"a\nb\"\n2,ev, su\n", "line 4: the row has 3 cells", "no,metin,yeni\n1,\"a\nb\",a b\n"},
		{CSV, "no,metin\n1,\"ev\n2,\"su\"\n", "line 2: a cell's opening quote", "no,metin,yeni\n"},
		{CSV, "no,metin\n1,\"" + strings.Repeat("ev\n", MaxRow), "line 2: the row is longer", "no,metin,yeni\n"},
		{JSONL, "{\"metin\":\"\"}\n{\n", "line 2: this is not JSON", "{\"metin\":\"\",\"yeni\":\"\"}\n"},
		{JSONL, `[{"metin":"a"}]`, "not a JSON object", ""},
		{JSONL, `{"metin":["a"]}`, "an array", ""},
		{JSONL, `{"metin":"a","metin":"b"}`, "2 fields", ""},
		{JSONL, `{"metin":"a","yeni":"b"}`, "already", ""},
		{JSONL, `{"yazi":"a"}`, `no line has a field "metin"; the first has "yazi"`, `{"yazi":"a","yeni":null}` + "\n"},
	} {
		if got, err := fill(t, strings.NewReader(c.in), c.format); got != c.first || !errors.As(err, new(*Error)) || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%.40q: %q, %v", c.in, got, err)
		}
	}
}

func TestSeveralFilesMakeOneTable(t *testing.T) {
	var out strings.Builder
	f := newFiller()
	for i, in := range []string{"no,metin\n1,a", "\ufeffNo,Metin\n2,b\n", "metin,no\nc,3\n"} {
		if err := f.Fill(t.Context(), &out, strings.NewReader(in), CSV); (err != nil) != (i == 2) {
			t.Errorf("file %d: %v", i, err)
		}
	}
	if out.String() != "no,metin,yeni\n1,a,a\n2,b,b\n" {
		t.Errorf("got %q", out.String())
	}
}

func TestManyRowsKeepTheirOrder(t *testing.T) {
	var in, want strings.Builder
	for i := range 200_000 {
		cell := strings.Repeat("x", i%7) + "\r\n" + strings.Repeat("y", i%3)
		in.WriteString(`a,"` + cell + "\"\r\n")
		want.WriteString(`a,"` + cell + `",` + strings.TrimSpace(strings.ReplaceAll(cell, "\r\n", " ")) + "\r\n")
	}
	if got, err := fill(t, strings.NewReader("no,metin\n"+in.String()), CSV); got != "no,metin,yeni\n"+want.String() {
		t.Errorf("the rows differ (%v)", err)
	}
}

// What encoding/csv reads, it reads the same with one cell more.
func FuzzCSV(f *testing.F) {
	f.Add("1,ev\n\"2\",\"a,\"\"\nb\"\r\n,")
	f.Add("sep=;\n\"metin\";\"\n")
	f.Fuzz(func(t *testing.T, body string) {
		_, _ = fill(t, strings.NewReader(body), CSV)
		in := "no,metin\n" + body
		out, err := fill(t, strings.NewReader(in), CSV)
		want, malformed := csv.NewReader(strings.NewReader(in)).ReadAll()
		if malformed != nil || strings.Contains(strings.ReplaceAll(body, "\r\n", ""), "\r") {
			return
		}
		got, malformed := csv.NewReader(strings.NewReader(out)).ReadAll()
		if err != nil || malformed != nil || !slices.EqualFunc(got, want, func(g, w []string) bool { return len(g) == 3 && slices.Equal(g[:2], w) }) {
			t.Fatalf("%q gives %q (%v, %v)", in, out, err, malformed)
		}
	})
}

func FuzzJSONL(f *testing.F) {
	f.Add(`{"a":[{"b":":"}],"met\u0069n":"\"ev\\"}`)
	f.Fuzz(func(t *testing.T, line string) {
		out, err := fill(t, strings.NewReader(line), JSONL)
		var got, want map[string]json.RawMessage
		if err != nil || strings.Contains(line, "\n") || json.Unmarshal([]byte(line), &want) != nil {
			return
		}
		err = json.Unmarshal([]byte(out), &got)
		added := got["yeni"]
		if delete(got, "yeni"); err != nil || added == nil || !utf8.Valid(added) || !reflect.DeepEqual(got, want) || bytes.Count([]byte(out), []byte("\n")) != 1 {
			t.Fatalf("%q gives %q (%v)", line, out, err)
		}
	})
}
