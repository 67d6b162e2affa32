// Package atomicfile replaces files so that a reader, or a crash, finds either
// the old contents or the new.
package atomicfile

import (
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
)

// Write replaces the file at path with data. A file that is there keeps its
// permissions, and a link to one stays a link. Errors name path.
func Write(path string, data []byte) error {
	old, err := os.Stat(path)
	if err == nil && !old.Mode().IsRegular() {
		return os.WriteFile(path, data, 0o666) // renaming would destroy a device or a pipe
	}
	target := path
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		target = resolved
	}
	if err := replace(target, data, old); err != nil {
		// The temporary name would mean nothing to the user.
		if cause := errors.Unwrap(err); cause != nil {
			err = cause
		}
		return &fs.PathError{Op: "write", Path: path, Err: err}
	}
	return nil
}

func replace(path string, data []byte, old fs.FileInfo) error {
	// os.CreateTemp would ignore the umask, and hide the file from other users.
	temp := filepath.Join(filepath.Dir(path), ".govde-"+strconv.FormatUint(rand.Uint64(), 36))
	f, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if old != nil {
		err = f.Chmod(old.Mode().Perm())
	}
	if err == nil {
		_, err = f.Write(data)
	}
	if err == nil {
		err = f.Sync()
	}
	if closing := f.Close(); err == nil {
		err = closing
	}
	if err == nil {
		err = os.Rename(temp, path)
	}
	if err != nil {
		_ = os.Remove(temp) // the first error is the one to report
	}
	return err
}
