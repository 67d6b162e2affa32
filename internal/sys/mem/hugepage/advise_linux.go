package hugepage

import "golang.org/x/sys/unix"

// A kernel that refuses only leaves the pages small.
func advise(b []byte) { _ = unix.Madvise(b, unix.MADV_HUGEPAGE) }
