package collection

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Files names the parts of a collection.
type Files struct {
	Docs          []string // files or folders
	Topics, Qrels string
}

// Find looks in dir for the parts that f does not name, and lists the folders
// among the documents. It does not look in out, where results are written.
func (f Files) Find(dir, out string) (Files, error) {
	var found Files
	var topics, qrels []string
	if len(f.Docs) == 0 || f.Topics == "" || f.Qrels == "" {
		if info, err := os.Stat(dir); err == nil && !info.IsDir() {
			return f, fmt.Errorf("%s: is not a folder; name a collection's files with --docs, --topics and --qrels", dir)
		}
		paths, err := list(dir, out)
		if err != nil {
			return f, err
		}
		for _, path := range paths {
			inside, _ := filepath.Rel(dir, path) // path starts with dir
			switch name := strings.ToLower(inside); {
			case strings.Contains(name, "qrel"):
				qrels = append(qrels, path)
			case strings.Contains(name, "topic"), strings.Contains(name, "queries"):
				topics = append(topics, path)
			case !sameFile(path, f.Topics) && !sameFile(path, f.Qrels):
				found.Docs = append(found.Docs, path)
			}
		}
		found.Docs = prefer(found.Docs, "corpus.jsonl")
	}
	if len(f.Docs) > 0 {
		found.Docs = nil
	}
	for _, path := range f.Docs {
		paths, err := list(path, out)
		if err != nil {
			return f, err
		}
		found.Docs = append(found.Docs, paths...)
	}
	var err error
	if found.Topics, err = only(f.Topics, prefer(topics, "queries.jsonl"), dir, "topics"); err != nil {
		return f, err
	}
	found.Qrels, err = only(f.Qrels, prefer(qrels, "test.tsv"), dir, "qrels")
	return found, err
}

// prefer narrows paths to the file with BEIR's name, if there is one.
func prefer(paths []string, name string) []string {
	i := slices.IndexFunc(paths, func(path string) bool { return strings.TrimSuffix(filepath.Base(path), ".gz") == name })
	if i < 0 {
		return paths
	}
	return paths[i : i+1]
}

func only(named string, found []string, dir, flag string) (string, error) {
	switch {
	case named != "":
		return named, nil
	case len(found) == 0:
		return "", fmt.Errorf("%s: found no %s; name the file with --%s", dir, flag, flag)
	case len(found) > 1:
		return "", fmt.Errorf("both %s and %s may be the %s; choose with --%s", found[0], found[1], flag, flag)
	}
	return found[0], nil
}

// list returns the files at or under root in order, less hidden ones and results.
func list(root, out string) (paths []string, err error) {
	switch info, err := os.Stat(root); {
	case err != nil:
		return nil, err
	case info.Mode().IsRegular():
		return []string{root}, nil
	case !info.IsDir():
		return nil, fmt.Errorf("%s: documents are read once for each analyzer, so they must be in a file", root)
	}
	// The separator makes the walk enter a root that is a link.
	root = filepath.Clean(root) + string(filepath.Separator)
	err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == root {
			return err
		}
		name := entry.Name()
		hidden := strings.HasPrefix(name, ".")
		result := name == "report.json" || name == "report.html" || strings.HasSuffix(name, ".run")
		switch {
		case entry.IsDir() && (hidden || sameFile(path, out)):
			return fs.SkipDir
		case entry.IsDir() || hidden || result:
		case entry.Type().IsRegular():
			paths = append(paths, path)
		default:
			// A linked folder is followed, unless it leads back up.
			info, err := os.Stat(path)
			if err != nil || info.Mode().IsRegular() {
				paths = append(paths, path)
			} else if info.IsDir() && !isAncestor(path) {
				linked, err := list(path, out)
				paths = append(paths, linked...)
				return err
			}
		}
		return nil
	})
	return paths, err
}

func isAncestor(link string) bool {
	for dir := link; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if sameFile(link, filepath.Dir(dir)) {
			return true
		}
	}
	return false
}

func sameFile(a, b string) bool {
	infoB, err := os.Stat(b)
	if err != nil {
		return false
	}
	infoA, err := os.Stat(a)
	return err == nil && os.SameFile(infoA, infoB)
}
