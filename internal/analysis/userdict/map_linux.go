package userdict

import (
	"os"

	"golang.org/x/sys/unix"
)

// Verifying reads every page, so they are all mapped at once.
func mapFile(f *os.File, size int64) ([]byte, error) {
	return unix.Mmap(int(f.Fd()), 0, int(size), unix.PROT_READ, unix.MAP_PRIVATE|unix.MAP_POPULATE)
}
