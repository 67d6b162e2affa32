package senses

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/govde-nlp/govde/internal/format/decode"
)

var partsOfSpeech = []string{"NOUN", "VERB", "ADJ", "ADV", "PROPN", "PRON", "DET", "NUM", "ADP", "CCONJ", "SCONJ", "PART", "INTJ"}

func (b *builder) readTSV(text string) {
	const columns = 5
	number := 0
	for line := range strings.Lines(text) {
		number++
		if b.faults.Full() {
			return
		}
		line = strings.TrimRight(line, " \t\r\n")
		if line == "" || line[0] == '#' {
			continue
		}
		var f [columns]string
		found := strings.Count(line, "\t") + 1
		for i, cell := range strings.SplitN(line, "\t", columns) {
			f[i] = decode.Cell(cell)
		}
		headword, meaning, pos := tidy(f[0]), tidy(f[1]), strings.ToUpper(tidy(f[2]))
		_, infinitive := cutInfinitive(lower(headword))
		switch {
		case !utf8.ValidString(line):
			b.faultf(number, "the line is not UTF-8; save the file as UTF-8")
		case found > columns:
			b.faultf(number, "there are %d columns; keep to headword, meaning, part of speech, examples and synonyms", found)
		case headword == "":
			b.faultf(number, "there is no headword; put it before the first tab")
		case meaning == "":
			b.faultf(number, "there is no meaning; put a tab after the headword, then its meaning")
		case pos != "" && !slices.Contains(partsOfSpeech, pos):
			b.faultf(number, "%.60q is not a part of speech; leave it empty or use one of %s", f[2], strings.ToLower(strings.Join(partsOfSpeech, ", ")))
		case pos == "VERB" && !infinitive:
			b.faultf(number, "the verb %q is not an infinitive; write it with -mak or -mek", headword)
		default:
			b.meanings = append(b.meanings, Meaning{
				Text: meaning, POS: pos, Examples: splitList(f[3], "|"),
				Words: append([]string{headword}, splitList(f[4], ",")...),
			})
			b.addSense(headword, 0, 0)
		}
	}
}
