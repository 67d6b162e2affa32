package collection

import (
	"fmt"
	"html"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/govde-nlp/govde/internal/format/trec"
)

func documentsOf(r io.Reader) (all []Query, err error) {
	err = readDocuments(r, "f", func(id, text string) error {
		all = append(all, Query{id, text})
		return nil
	})
	return all, err
}

func topicsOf(r io.Reader) ([]Query, error) {
	queries, _, err := readQueries(r, "f", []Field{Title, Description, Narrative})
	return queries, err
}

func FuzzDocumentsAndTopics(f *testing.F) {
	f.Add("<DOC>\n<DOCNO> a1 </DOCNO><DATE>dün</DATE><HEADLINE>Başlık</HEADLINE>\n<TEXT id=1>1 < 2 &amp; <p>ev & bark</TEXT></DOC>\n<doc>")
	f.Add("<top>\n<num> Number: 7\n<title> kuş gribi\n<desc> Description: nedir?\n</top></top>")
	f.Add("1,kuş gribi,\"nedir,\nne değildir\",\n2,a\n")
	f.Add(`{"_id":7,"title":"ev","text":"bark"}` + "\n" + `{"_id":"a b","text":null}`)
	f.Fuzz(func(t *testing.T, in string) {
		for _, read := range []func(io.Reader) ([]Query, error){documentsOf, topicsOf} {
			got, err := read(strings.NewReader(in))
			if slow, slowErr := read(iotest.OneByteReader(strings.NewReader(in))); !slices.Equal(slow, got) || fmt.Sprint(slowErr) != fmt.Sprint(err) {
				t.Fatalf("%q gives %q (%v), but byte by byte %q (%v)", in, got, err, slow, slowErr)
			}
			if err != nil && (!strings.HasPrefix(err.Error(), "f:") || strings.Contains(err.Error(), "\n")) {
				t.Fatalf("%q is not one line that names the file", err)
			}
			if err == nil && slices.ContainsFunc(got, func(q Query) bool { return trec.CheckID(q.ID) != nil }) {
				t.Fatalf("%q has an id that a run cannot hold", got)
			}
		}

		// Whatever a document says comes back, if it is escaped.
		doc := "<DOC><DOCNO>a</DOCNO><TEXT>" + html.EscapeString(in) + "</TEXT></DOC>"
		if got, err := documentsOf(strings.NewReader(doc)); err != nil || len(got) != 1 || strings.TrimSuffix(got[0].Text, "\n") != strings.TrimSpace(in) {
			t.Fatalf("%q gives %q (%v)", doc, got, err)
		}
	})
}
