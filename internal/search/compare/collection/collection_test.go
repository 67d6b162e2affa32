package collection

import (
	"slices"
	"strings"
	"testing"
)

func TestDocuments(t *testing.T) {
	long := strings.Repeat("uzun ", 30000)
	for input, want := range map[string]string{
		`{"_id": 7, "title": "Baş", "text": "gövde"}`:                                                                       "7: Baş gövde;",
		"<DOC>\n<DOCNO> a </DOCNO><URL>adres</URL><HEADLINE>Baş</HEADLINE>\n<TEXT><P n=1>1 < 2 &amp; AT&T</P></TEXT></DOC>": "a: Baş 1 < 2 & AT&T;",
		"<?xml?><all><doc><docno>a</docno>bir</doc><doc><docno>b</docno><body>iki</body></doc></all>":                       "a: bir;b: iki;",
		"<DOC><DOCNO>a</DOCNO>" + long + "son</DOC>":                                                                        "a: " + long + "son;",

		"\n<DOC>\n<DOC>":                          "f:2: <DOC> is not closed",
		"\n<DOC><DOCNO>a</DOCNO>":                 "f:2: <DOC> is not closed",
		"<DOC>bir</DOC>":                          "f:1: <DOC> has no <DOCNO>",
		"\n\n</DOC>":                              "f:3: </DOC> closes nothing",
		`{"_id": "a", "text": 1}`:                 `f:1: "text" must be a string`,
		`{"_id": "a"}`:                            `f:1: there is no "text"`,
		`{"text": "a"}`:                           `f:1: there is no "_id" that is a string or a number`,
		`{"_id": "a", "text": ""}` + "\n\n[1, 2]": "a: ;f:3: the line is not a JSON object; write one object a line, as jq -c '.[]' does for an array",
	} {
		got := ""
		err := readDocuments(strings.NewReader(input), "f", func(id, text string) error {
			got += id + ": " + strings.Join(strings.Fields(text), " ") + ";"
			return nil
		})
		if err != nil {
			got += err.Error()
		}
		if got != want {
			t.Errorf("%.100q:\ngot  %.100q\nwant %.100q", input, got, want)
		}
	}
}

func TestTopics(t *testing.T) {
	for _, input := range []string{
		"<top>\n<num> Number: 7\n<title> Kedi\n<desc> Description:\nKedi, \"ne\" yer?\n<narr> Narrative:\nMama.\n</top>",
		`<top><QueryID>7</QueryID><Title>Kedi</Title><Description>Kedi, "ne" yer?</Description><Narrative>Mama.</Narrative></top>`,
		"\"7\",\"Kedi\",\"Kedi, \"\"ne\"\"\nyer?\",\"Mama.\"\r\n",
	} {
		got, _, err := readQueries(strings.NewReader(input), "f", []Field{Title, Description})
		if want := []Query{{"7", `Kedi Kedi, "ne" yer?`}}; err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: got %q, %v", input, got, err)
		}
	}
}
