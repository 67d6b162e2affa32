package driver

import "bytes"

// A proc is a C function whose parameters are all integers or pointers.
type proc struct {
	name string
	addr uintptr
}

// A library looks up procs, and remembers the first that it lacks.
type library struct {
	handle  uintptr
	missing string
}

func (l *library) proc(name string) proc {
	addr := symbol(l.handle, name)
	if addr == 0 && l.missing == "" {
		l.missing = name
	}
	return proc{name, addr}
}

// cString returns s with a terminating zero.
func cString(s string) *byte { return &append([]byte(s), 0)[0] }

// goString returns the text before the first zero, without the padding that
// some vendors put around names.
func goString(b []byte) string {
	b, _, _ = bytes.Cut(b, []byte{0})
	return string(bytes.TrimSpace(b))
}
