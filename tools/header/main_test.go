package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// generateFrom returns the two files that a package of one source file gives, joined.
func generateFrom(t *testing.T, source string) (string, error) {
	t.Helper()
	dir := t.TempDir()
	for name, text := range map[string]string{"go.mod": "module p\n", "p.go": "package p\n" + source} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	err := generate(dir, nil)
	header, _ := os.ReadFile(filepath.Join(dir, headerFile))
	templates, _ := os.ReadFile(filepath.Join(dir, templatesFile))
	return string(header) + string(templates), err
}

func TestMarkedDeclarations(t *testing.T) {
	got, err := generateFrom(t, `
const unmarked = 1

//kernel:export FLAG_
const (
	firstBit uint32 = 1 << iota
	ASCII
)

type inner struct{ ID uint32 }

//kernel:export
type option struct {
	inner
	Class uint16
	_     [2]uint8
}

//kernel:templates Match
const (
	Root   = 1
	Ending = 7
)

var notGeneratedYet = MatchFeatures
`)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		"#define FLAG_FIRST_BIT 1u\n#define FLAG_ASCII 2u\n", "#define T_ENDING 7\n",
		"typedef struct __attribute__((aligned(8))) {\n\tu32 id;\n\tu16 class_;\n\tu8 pad6[2];\n} Option;\n",
		"const MatchFeatures = 2\n", "return w[0] + w[1]\n",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is missing from:\n%s", want, got)
		}
	}
	if strings.Contains(got, "UNMARKED") {
		t.Error("a constant without a directive was exported")
	}
}

func TestWhatCannotBeShared(t *testing.T) {
	for source, want := range map[string]string{
		"//kernel:export\ntype r struct{ a uint8; b uint32 }":  "implicit padding",
		"//kernel:export\ntype r struct{ n int }":              "fixed size",
		"//kernel:export\nconst c = -1":                        "32 bits",
		"//kernel:templates Tag\nconst (\n\ta = 3\n\tb = 3\n)": "same number",
		"//kernel:exprot\nconst c = 1":                         "unknown directive",
	} {
		if _, err := generateFrom(t, source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", source, err, want)
		}
	}
}
