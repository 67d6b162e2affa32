package driver

import (
	"time"
	"unsafe"

	"github.com/govde-nlp/govde/internal/device"
)

type cudaStream struct {
	ctx    *cudaContext
	cu     *cudaAPI
	handle uintptr
	params []*uintptr // reused from launch to launch

	timed  bool
	events []uintptr // kept for reuse
	marks  int       // events[:marks] are the starts and ends of launches
}

func (c *cudaContext) newStream(timed bool) (stream, error) {
	s := &cudaStream{ctx: c, cu: c.cu, timed: timed}
	if err := c.do(c.cu.streamCreate, uintptr(unsafe.Pointer(&s.handle)), cuStreamNonBlocking); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *cudaStream) release() {
	for _, e := range s.events {
		_ = s.ctx.do(s.cu.eventDestroy, e)
	}
	_ = s.ctx.do(s.cu.streamDestroy, s.handle)
}

func (s *cudaStream) write(dst uintptr, offset int, src []byte) error {
	return s.ctx.do(s.cu.memcpyHtoD, dst+uintptr(offset), uintptr(unsafe.Pointer(&src[0])), uintptr(len(src)), s.handle)
}

func (s *cudaStream) read(dst []byte, src uintptr, offset int) error {
	return s.ctx.do(s.cu.memcpyDtoH, uintptr(unsafe.Pointer(&dst[0])), src+uintptr(offset), uintptr(len(dst)), s.handle)
}

func (s *cudaStream) zero(dst uintptr, offset, size int) error {
	return s.ctx.do(s.cu.memset, dst+uintptr(offset), 0, uintptr(size), s.handle)
}

func (s *cudaStream) wait() error { return s.ctx.do(s.cu.streamSynchronize, s.handle) }

func (s *cudaStream) launch(f *function, grid device.Grid, args []argument) error {
	if !s.timed {
		return s.enqueue(f, grid, args)
	}
	if err := s.mark(s.marks); err != nil {
		return err
	}
	if err := s.enqueue(f, grid, args); err != nil {
		return err
	}
	if err := s.mark(s.marks + 1); err != nil {
		return err
	}
	s.marks += 2
	return nil
}

func (s *cudaStream) enqueue(f *function, grid device.Grid, args []argument) error {
	s.params = s.params[:0]
	for i := range args {
		s.params = append(s.params, &args[i].value)
	}
	return s.ctx.do(s.cu.launchKernel, f.handle,
		uintptr(grid.Groups), uintptr(grid.Rows), 1,
		uintptr(grid.GroupSize), 1, 1,
		0, s.handle, uintptr(unsafe.Pointer(unsafe.SliceData(s.params))), 0)
}

// mark records the device's clock in events[i].
func (s *cudaStream) mark(i int) error {
	if i == len(s.events) {
		var e uintptr
		if err := s.ctx.do(s.cu.eventCreate, uintptr(unsafe.Pointer(&e)), 0); err != nil {
			return err
		}
		s.events = append(s.events, e)
	}
	return s.ctx.do(s.cu.eventRecord, s.events[i], s.handle)
}

func (s *cudaStream) elapsed() (time.Duration, error) {
	events := s.events[:s.marks]
	s.marks = 0
	var total time.Duration
	for i := 0; i < len(events); i += 2 {
		var ms float32
		if err := s.ctx.do(s.cu.eventElapsedTime, uintptr(unsafe.Pointer(&ms)), events[i], events[i+1]); err != nil {
			return total, err
		}
		total += time.Duration(float64(ms) * float64(time.Millisecond))
	}
	return total, nil
}
