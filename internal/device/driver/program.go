package driver

import (
	"fmt"
	"strings"
	"sync"

	"github.com/govde-nlp/govde/internal/device"
)

type program struct {
	resource
	handle uintptr
	src    device.Source

	mu      sync.Mutex
	kernels map[string]*kernel
}

// A kernel lives as long as its program.
type kernel struct {
	*function
	program *program
}

func (k *kernel) Info() device.KernelInfo { return k.info }

func (d *openDevice) Compile(src device.Source) (device.Program, error) {
	p := &program{src: src, kernels: map[string]*kernel{}}
	p.release = func() {
		for _, k := range p.kernels {
			d.ctx.freeFunction(k.function)
		}
		d.ctx.freeProgram(p.handle)
	}
	err := d.create(&p.resource, func() (err error) {
		p.handle, err = d.ctx.compile(src)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("%s: compiling %s: %w", d.info.ID(), src.Name, err)
	}
	return p, nil
}

func (p *program) Kernel(name string) (device.Kernel, error) {
	k, err := p.kernel(name)
	if err != nil {
		return nil, fmt.Errorf("%s: kernel %q of %s: %w", p.dev.info.ID(), name, p.src.Name, err)
	}
	return k, nil
}

func (p *program) kernel(name string) (*kernel, error) {
	d := p.dev
	d.life.RLock()
	defer d.life.RUnlock()
	if err := d.usable(&p.resource, "program"); err != nil {
		return nil, err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.kernels[name] == nil {
		f, err := d.ctx.function(p.handle, p.src, name)
		if err != nil {
			return nil, err
		}
		p.kernels[name] = &kernel{f, p}
	}
	return p.kernels[name], nil
}

// withLog adds a compiler's log to its error, keeping the message to one line.
func withLog(err error, log string) error {
	log = strings.Join(strings.Fields(log), " ")
	if log == "" {
		return err
	}
	return fmt.Errorf("%w: %s", err, log)
}
