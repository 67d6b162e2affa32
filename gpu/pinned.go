package gpu

import (
	"errors"
	"math"
	"unsafe"

	"github.com/govde-nlp/govde/internal/device"
	"github.com/govde-nlp/govde/internal/sys/flat"
)

// Pinned returns n zeros in memory that d reaches directly. A batch, a text or a
// slice of results that lies there is not copied on its way to or from the card.
// The slice must not be used after free, which is the only way to release it.
func Pinned[T ~uint8 | ~uint32](d *Device, n int) (_ []T, free func(), err error) {
	dev, size := device.Of(d), int(unsafe.Sizeof(T(0)))
	if dev == nil {
		return nil, nil, device.ErrClosed
	} else if n < 0 || n > math.MaxInt/size {
		return nil, nil, errors.New("the length to pin is out of range")
	}
	buffer, err := dev.NewHostBuffer(n * size)
	if err != nil {
		return nil, nil, err
	}
	clear(buffer.Bytes())
	return flat.Records[T](buffer.Bytes()), buffer.Free, nil
}
