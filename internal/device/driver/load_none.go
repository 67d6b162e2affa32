//go:build nogpu || !(amd64 || arm64) || !(linux || darwin || windows) || android || ios

package driver

func load(string) (*library, error) {
	return nil, absent("this build has no GPU support")
}

// With no library to load, nothing reaches these.

func symbol(uintptr, string) uintptr { return 0 }
func (proc) call(...uintptr) uintptr { return 0 }
