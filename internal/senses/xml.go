package senses

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"strconv"
	"strings"
)

const maxDepth = 1000

// readXML takes RECORD and SYNSET elements wherever they are. The decoder knows
// only XML's five entities and opens nothing, whatever a DOCTYPE declares.
func (b *builder) readXML(data []byte) {
	d := xml.NewDecoder(bytes.NewReader(data))
	// The encoding is decode's business, and declarations often outlive a conversion.
	d.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	for depth := 0; !b.faults.Full(); {
		line, _ := d.InputPos()
		token, err := d.Token()
		if _, ok := token.(xml.EndElement); ok {
			depth--
		} else if start, ok := token.(xml.StartElement); ok {
			depth++
			if depth > maxDepth {
				b.faultf(line, "elements are nested more than %d deep; close each one", maxDepth)
				break
			}
			switch strings.ToUpper(start.Name.Local) {
			case "RECORD":
				b.addRecord(line, start.Attr)
			case "SYNSET":
				var s synset
				depth--
				if err = d.DecodeElement(&s, &start); err == nil {
					b.addSynset(line, &s)
				}
			}
		}
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			line, _ = d.InputPos()
			b.explainXML(line, err)
			break
		}
	}
	if len(b.meanings) == 0 && b.faults.Err() == nil {
		b.faultf(1, "the XML has no RECORD or SYNSET element; give a dictionary or a wordnet")
	}
}

func (b *builder) explainXML(line int, err error) {
	cause, mend := err.Error(), "mend the XML, which cannot be read past here"
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		cause = syntax.Msg
	}
	switch {
	case strings.Contains(cause, "entity"):
		mend = "write the text itself, and & as &amp;, since declared entities are not expanded"
	case strings.Contains(cause, "UTF-8"):
		mend = "save the file as UTF-8"
	}
	// The cause may quote the file, control characters and all.
	quoted := strconv.Quote(cause)
	b.faultf(line, "%s; %s", quoted[1:len(quoted)-1], mend)
}

// number reads a headword's or a sense's number, which may be absent.
func (b *builder) number(line int, name, value string) uint32 {
	value = strings.TrimSpace(value)
	if value == "" {
		return 0
	}
	n, err := strconv.ParseUint(value, 10, 31)
	if err != nil {
		b.faultf(line, "%s is %q; give a whole number below 2147483648", name, value)
	}
	return uint32(n)
}

// addRecord takes one sense in the format of Civriz (2011).
func (b *builder) addRecord(line int, attributes []xml.Attr) {
	a := map[string]string{}
	for _, attribute := range attributes {
		a[strings.ToLower(attribute.Name.Local)] = tidy(attribute.Value)
	}
	number := b.number(line, "orderno", a["orderno"])
	for _, name := range []string{"word", "meaning"} {
		if a[name] == "" {
			b.faultf(line, `the RECORD has no %s; add %[1]s="..."`, name)
			return
		}
	}
	b.meanings = append(b.meanings, Meaning{ID: a["id"], Text: a["meaning"], Source: a["type"], Words: []string{a["word"]}})
	b.addSense(a["word"], number, 0)
}

type synset struct {
	ID       string
	POS      string
	Literals []struct {
		Word  string `xml:",chardata"`
		Sense string `xml:"SENSE"`
	} `xml:"SYNONYM>LITERAL"`
	Related     []string `xml:"SR"`
	Definitions []string `xml:"DEF"`
	Examples    []string `xml:"EXAMPLE"`
}

var wordnetPOS = map[string]string{"n": "NOUN", "v": "VERB", "a": "ADJ", "b": "ADV", "r": "PRON", "p": "ADP", "c": "CCONJ", "i": "INTJ"}

// addSynset lets the definition be empty, as some of KeNet's are.
func (b *builder) addSynset(line int, s *synset) {
	m := Meaning{
		ID: tidy(s.ID), POS: wordnetPOS[tidy(s.POS)],
		Text:     strings.Join(splitList(strings.Join(s.Definitions, "|"), "|"), "; "),
		Examples: splitList(strings.Join(s.Examples, "|"), "|"),
	}
	var numbers []uint32
	for _, literal := range s.Literals {
		if word := tidy(literal.Word); word != "" {
			m.Words, numbers = append(m.Words, word), append(numbers, b.number(line, "SENSE", literal.Sense))
		}
	}
	if len(m.Words) == 0 {
		b.faultf(line, "the SYNSET has no word; add <SYNONYM><LITERAL>word</LITERAL></SYNONYM>")
		return
	}
	for i, id := range s.Related {
		s.Related[i] = strings.TrimSpace(id)
	}
	b.related[len(b.meanings)] = s.Related
	b.meanings = append(b.meanings, m)
	for i, word := range m.Words {
		b.addSense(word, 0, numbers[i])
	}
}
