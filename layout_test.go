package govde_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestImportsRunDownTheDesignPage(t *testing.T) {
	page, err := os.ReadFile("docs/design.md")
	if err != nil {
		t.Fatal(err)
	}
	_, table, _ := strings.Cut(string(page), "## The folders")
	var order []string
	for _, row := range regexp.MustCompile("(?m)^\\| `(\\w+)` \\|").FindAllStringSubmatch(table, -1) {
		order = append(order, row[1])
	}
	place := func(path string) int {
		_, inside, _ := strings.Cut(filepath.ToSlash(path), "internal/")
		folder, _, _ := strings.Cut(inside, "/")
		return slices.Index(order, folder)
	}
	err = filepath.WalkDir("internal", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		if place(path) < 0 {
			t.Errorf("the design page does not list the folder of %s", path)
		}
		for _, i := range file.Imports {
			imported := strings.Trim(i.Path.Value, `"`)
			if strings.Contains(imported, "govde/internal/") && place(imported) < place(path) {
				t.Errorf("%s imports %s, which is above it", path, imported)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
