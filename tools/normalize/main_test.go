package main

import (
	"testing"

	"github.com/govde-nlp/govde/tools/internal/data"
)

func TestTargets(t *testing.T) {
	r, err := measure(data.Dir(t), func(...any) {})
	if err != nil || r.restored < 98 || r.changed > 0.5 || r.tweets < 92 {
		t.Errorf("%+v, %v", r, err)
	}
}
