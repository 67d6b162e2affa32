package server

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/govde-nlp/govde/internal/lang/lexicon"
	"github.com/govde-nlp/govde/internal/lang/turkish"
)

// The tests in a browser are in tools/stacks/page.

func TestPageNamesEverySuffixInBothLanguages(t *testing.T) {
	var wording struct {
		Morphemes map[string]map[string][2]string
	}
	must(0, json.Unmarshal([]byte(pageWording), &wording))
	named := map[string]bool{}
	for _, kind := range wording.Morphemes {
		for name, pair := range kind {
			named[name] = pair[0] != "" && pair[1] != ""
		}
	}
	suffixes := 0
	for _, fields := range lexicon.Lines(turkish.Suffixes) {
		if fields[0] == "suffix" || fields[0] == "derive" {
			if suffixes++; !named[fields[1]] {
				t.Errorf("page/wording.json lacks %s", fields[1])
			}
		}
	}
	if suffixes != len(named)-1 {
		t.Errorf("the grammar has %d suffixes, and the page %d besides the root", suffixes, len(named)-1)
	}
}

func TestPageMayLoadNothing(t *testing.T) {
	p := newPage(Config{})
	if !strings.HasPrefix(p.policy, "default-src 'none';") || strings.Contains(p.policy, "unsafe") || strings.Contains(p.html, "{{") {
		t.Errorf("policy %s, or a gap left in the page", p.policy)
	}
}
