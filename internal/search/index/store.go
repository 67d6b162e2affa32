// Package index keeps documents in a stored index, and searches them.
//
// Bleve's storage engine, scorch, holds the postings and the documents. Ranking is
// BM25 of our own: Bleve's takes distinct terms for a document's average length.
package index

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/blevesearch/bleve/v2/index/scorch"
	bleveapi "github.com/blevesearch/bleve_index_api"
	bolterrors "go.etcd.io/bbolt/errors"
)

const (
	// storeName is the index's one subfolder. It is made under a draft's name and
	// then renamed, so it is either absent or whole.
	storeName   = "store"
	draftPrefix = "draft-"
	draftSuffix = ".govde"

	lockWait = "1s"
)

var (
	// ErrBusy says that an index is being written, or that it is being searched
	// and so cannot be written.
	ErrBusy = errors.New("another process is using the index; try again when it has finished")

	// ErrNoIndex says that a folder is missing or holds no index.
	ErrNoIndex = errors.New("there is no index; make one with govde index")

	errDamaged = errors.New("the index is damaged; delete it and index the documents again")
)

// stampKey holds a value that each batch changes.
var stampKey = []byte("stamp")

// A store is an open scorch index.
type store struct {
	bleveapi.Index
	queue *bleveapi.AnalysisQueue // nil if read-only
}

// openStore opens a store for that many writing threads, or with none for reading.
func openStore(path string, threads int) (*store, error) {
	s := new(store)
	if threads > 0 {
		s.queue = bleveapi.NewAnalysisQueue(threads)
	}
	var err error
	s.Index, err = scorch.NewScorch(scorch.Name,
		map[string]any{"path": path, "read_only": threads == 0, "bolt_timeout": lockWait}, s.queue)
	if err == nil {
		err = guard(s.Open)
	}
	if err == nil {
		return s, nil
	}
	if s.queue != nil {
		s.queue.Close()
	}
	if errors.Is(err, bolterrors.ErrTimeout) {
		return nil, ErrBusy
	}
	if _, ok := errors.AsType[*fs.PathError](err); ok || errors.Is(err, errDamaged) {
		return nil, err
	}
	return nil, fmt.Errorf("%w (%w)", errDamaged, err)
}

func (s *store) Close() error {
	if s.queue != nil {
		defer s.queue.Close()
	}
	return s.Index.Close()
}

// view calls use with the store as it is now.
func (s *store) view(use func(bleveapi.IndexReader) error) error {
	r, err := s.Reader()
	if err != nil {
		return err
	}
	defer r.Close()
	return guard(func() error { return use(r) })
}

// openExisting opens dir's store for reading.
func openExisting(dir string) (*store, label, error) {
	path := filepath.Join(dir, storeName)
	if _, err := os.Stat(filepath.Join(path, "root.bolt")); errors.Is(err, fs.ErrNotExist) {
		return nil, label{}, ErrNoIndex
	}
	s, err := openStore(path, 0)
	if err != nil {
		return nil, label{}, err
	}
	l, err := s.label()
	if err == nil {
		err = s.checkNewest(path)
	}
	if err != nil {
		return nil, l, errors.Join(err, s.Close())
	}
	return s, l, nil
}

// commit returns once a batch is on disk.
func (s *store) commit(batch *bleveapi.Batch) error {
	batch.SetInternal(stampKey, []byte(rand.Text()))
	return s.Batch(batch)
}

// checkNewest fails if the last batch is missing. When scorch cannot read a segment
// it falls back to an older state, which would pass for a smaller index.
func (s *store) checkNewest(path string) error {
	return s.view(func(r bleveapi.IndexReader) error {
		states, err := scorch.RollbackPoints(path)
		if err != nil {
			return err
		}
		stamp, err := r.GetInternal(stampKey)
		if err == nil && (len(states) == 0 || !bytes.Equal(stamp, states[0].GetInternal(stampKey))) {
			return errDamaged
		}
		return err
	})
}

// create makes an empty index in a folder that is missing or has only drafts.
func create(dir string, l label) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, e := range entries {
		if !isDraft(e) && e.Name() != "lost+found" {
			return errors.New("the folder holds other files and no index; name a new or empty one")
		}
	}
	draft, err := os.MkdirTemp(dir, draftPrefix+"*"+draftSuffix)
	if err != nil {
		return err
	}
	defer os.RemoveAll(draft)
	s, err := openStore(draft, 1)
	if err != nil {
		return err
	}
	if err := errors.Join(s.setLabel(l), s.Close()); err != nil {
		return err
	}
	if err = os.Rename(draft, filepath.Join(dir, storeName)); errors.Is(err, fs.ErrExist) {
		return ErrBusy
	}
	return err
}

func isDraft(e fs.DirEntry) bool {
	return e.IsDir() && strings.HasPrefix(e.Name(), draftPrefix) && strings.HasSuffix(e.Name(), draftSuffix)
}

// removeDrafts clears up after creations that were killed. One that stays does no harm.
func removeDrafts(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, e := range entries {
		if isDraft(e) {
			_ = os.RemoveAll(filepath.Join(dir, e.Name()))
		}
	}
}

// guard turns a crash into an error: scorch maps its files and trusts them.
func guard(f func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("%w (%v)", errDamaged, p)
		}
	}()
	return f()
}

func threadsOrAll(n int) int {
	if all := runtime.GOMAXPROCS(0); n <= 0 || n > all {
		return all
	}
	return n
}
