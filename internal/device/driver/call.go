//go:build !nogpu && (amd64 || arm64) && (linux || darwin || windows) && !android && !ios

package driver

import "github.com/ebitengine/purego"

// call passes every argument as a whole word. Apple's arm64 packs narrower ones
// on the stack, so from the ninth on they must be pointers, as OpenCL's are.
//
// Here and in the wrappers, the directive moves whatever an argument points to
// onto the heap and keeps it alive, provided that the conversion to uintptr is
// written in the call itself.
//
//go:uintptrescapes
func (p proc) call(args ...uintptr) uintptr {
	r, _, _ := purego.SyscallN(p.addr, args...)
	return r
}
