package tagger

import (
	"strings"

	"github.com/govde-nlp/govde/internal/analysis/morph"
	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
)

// A summary holds the parts of a reading's features that the templates look at, as hashes.
type summary struct {
	whole    uint32 // the part of speech and all the features
	class    uint32 // the part of speech, and the word's role in a sentence
	role     uint32 // its case, its possessor's person, its verb form, and a predicate's person
	owner    uint32 // its possessor's person and number, or 0
	subject  uint32 // its own person and number
	tag      uint16 // the image's; only a candidate has it
	pos      lexicon.POS
	genitive bool
	pronoun  bool // a personal one, in the nominative
	negated  bool
	passive  bool // and so it takes no object
}

// markClass is the class of a token without a reading.
const markClass = 1

// PartOfSpeech is that of the reading.
func (s *summary) PartOfSpeech() lexicon.POS { return s.pos }

// Negated reports whether the reading is of a negated verb.
func (s *summary) Negated() bool { return s.negated }

func (t *Tagger) summarize(g *morph.Grammar) *summary {
	if s := t.summaries[g]; s != nil {
		return s
	}
	if len(t.summaries) == 1<<16 { // only made-up words have so many
		clear(t.summaries)
	}
	f := map[string]string{}
	for pair := range strings.SplitSeq(g.Features, "|") {
		name, value, _ := strings.Cut(pair, "=")
		f[name] = value
	}
	role := f["Case"] + " " + f["Person[psor]"] + " " + f["VerbForm"]
	if f["Tense"] != "" && f["VerbForm"] == "" {
		role += " " + f["Person"]
		if f["Mood"] == "Imp" || f["Mood"] == "Opt" {
			role += f["Mood"]
		}
	}
	s := &summary{
		whole: automaton.Hash(g.POS.String() + g.Features), class: automaton.Hash(g.POS.String() + role), role: automaton.Hash(role),
		subject: automaton.Hash(f["Person"] + f["Number"]),
		pos:     g.POS, genitive: f["Case"] == "Gen", pronoun: g.POS == lexicon.Pron && f["Case"] == "Nom" && f["PronType"] == "Prs",
		negated: g.POS == lexicon.Verb && f["Polarity"] == "Neg", passive: strings.Contains(f["Voice"], "Pass"),
	}
	if f["Person[psor]"] != "" {
		s.owner = automaton.Hash(f["Person[psor]"] + f["Number[psor]"])
	}
	t.summaries[g] = s
	return s
}
