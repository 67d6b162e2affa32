package index

import (
	"encoding/json"
	"fmt"

	bleveapi "github.com/blevesearch/bleve_index_api"

	"github.com/govde-nlp/govde/internal/engine"
	"github.com/govde-nlp/govde/internal/search/terms"
)

// layout is the version of the fields in document.go. Whatever else changes, the
// label and the stored title and text must stay readable: from them a later
// release rebuilds the rest.
const layout = 1

// The analyzers of an index.
const (
	Lemma  = "lemma"
	Hybrid = "hybrid"
)

var labelKey = []byte("govde")

// A label records how an index's terms were made.
type label struct {
	Layout      int    `json:"layout"`
	Terms       int    `json:"terms"`
	Analyzer    string `json:"analyzer"`
	Fingerprint string `json:"fingerprint"`
	NoASCII     bool   `json:"no_ascii,omitempty"`

	// Mixed is set from the start of reindexing to its end.
	Mixed bool `json:"mixed,omitempty"`
}

// newAnalyzer returns an analyzer, and the label of an index made with it.
func newAnalyzer(name string, c engine.Config) (*terms.Analyzer, label, error) {
	scheme, ok := map[string]terms.Scheme{Lemma: terms.Lemma, Hybrid: terms.Hybrid}[name]
	if !ok {
		return nil, label{}, fmt.Errorf("there is no analyzer %q", name)
	}
	e, err := engine.New(engine.Config{Image: c.Image, Model: c.Model})
	if err != nil {
		return nil, label{}, err
	}
	a, err := terms.New(scheme, c)
	return a, label{Layout: layout, Terms: terms.Version, Analyzer: name, Fingerprint: e.Fingerprint(), NoASCII: c.NoASCII}, err
}

// knownAnalyzer falls back to lemmas, which every analyzer's terms include.
func (l label) knownAnalyzer() string {
	if l.Analyzer == Hybrid {
		return Hybrid
	}
	return Lemma
}

// mismatch says how the index differs from one that would be made now, if it does.
func (l label) mismatch(now label) string {
	switch {
	case l.Layout != now.Layout || l.Terms != now.Terms:
		return fmt.Sprintf("the index has layout %d.%d, and this release writes %d.%d", l.Layout, l.Terms, now.Layout, now.Terms)
	case l.Fingerprint != now.Fingerprint:
		return fmt.Sprintf("the index was made with another dictionary or model (fingerprint %q, now %q)", l.Fingerprint, now.Fingerprint)
	case l.Analyzer != now.Analyzer:
		return fmt.Sprintf("the index was made with the analyzer %q", l.Analyzer)
	case l.NoASCII != now.NoASCII:
		return "the index was made with another setting of --ascii"
	case l.Mixed:
		return "an earlier change of the index's terms was cut short"
	}
	return ""
}

func (s *store) label() (l label, err error) {
	err = s.view(func(r bleveapi.IndexReader) error {
		data, err := r.GetInternal(labelKey)
		if err == nil && json.Unmarshal(data, &l) != nil {
			return errDamaged
		}
		return err
	})
	return l, err
}

func (s *store) setLabel(l label) error {
	data, err := json.Marshal(l)
	if err != nil {
		return err
	}
	return s.SetInternal(labelKey, data)
}
