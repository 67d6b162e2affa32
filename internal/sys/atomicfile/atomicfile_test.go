package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestWriteKeepsLinksAndPermissions(t *testing.T) {
	dir := t.TempDir()
	file, link := filepath.Join(dir, "file"), filepath.Join(dir, "link")
	if err := errors.Join(Write(file, []byte("old")), os.Chmod(file, 0o640)); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(file, link); err != nil {
		t.Skip(err)
	}
	before, _ := os.Stat(file)
	if err := Write(link, []byte("new")); err != nil {
		t.Fatal(err)
	}
	after, _ := os.Stat(file)
	data, _ := os.ReadFile(file)
	entries, _ := os.ReadDir(dir)
	if string(data) != "new" || after.Mode() != before.Mode() || len(entries) != 2 {
		t.Errorf("the file holds %q with mode %v, among %v", data, after.Mode(), entries)
	}
}

func TestErrorNamesTheFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "missing", "file")
	if err := Write(path, nil); !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), path) {
		t.Errorf("got %v", err)
	}
}
