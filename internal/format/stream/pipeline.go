package stream

import (
	"context"
	"io"
	"sync"
)

// bulky is the ratio of output to piece size above which a goroutine waits for
// its output to be written, instead of filling a further buffer.
const bulky = 8

// A pipeline has no goroutine for reading or for writing, which would compete
// with the workers for cores. Each goroutine reads a piece into its own buffer,
// processes it and leaves the result; whoever finds the oldest result ready writes.
type pipeline struct {
	ctx       context.Context
	cfg       Config
	newWorker func() Worker

	reading  sync.Mutex // guards the next group; taken before mu
	in       *cutter
	cut      int    // pieces so far
	started  int    // goroutines so far
	ended    bool   // the input has no more
	largeOut []byte // for the output of a large piece

	mu       sync.Mutex
	changed  sync.Cond      // wakes goroutines that wait for written or err
	ending   sync.Cond      // wakes the caller, who should not take a core for each piece
	finished map[int]result // by piece number
	written  int            // pieces so far
	writing  bool           // a goroutine is using out
	out      joiner
	spare    [][]byte // output buffers
	busy     int      // goroutines that may be in Process or Write
	err      error    // why the run is over; io.EOF if it went well
}

// A result is a piece's output, or the error that ends the run in its place.
type result struct {
	out              []byte
	continued, large bool
	err              error
}

func (p *pipeline) run() error {
	p.changed.L, p.ending.L = &p.mu, &p.mu
	defer context.AfterFunc(p.ctx, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.stop(p.ctx.Err())
	})()

	p.started = 1
	if p.cfg.Threads == 1 {
		p.work()
	} else {
		go p.work() // the caller stays free to leave a blocked read behind
	}

	p.mu.Lock()
	defer p.mu.Unlock()
	for p.err == nil || p.busy > 0 {
		p.ending.Wait()
	}
	if p.err == io.EOF { //nolint:errorlint // a wrapped EOF is a failure
		return nil
	}
	return p.err
}

// stop records the first reason to end the run. The caller holds mu.
func (p *pipeline) stop(err error) {
	if p.err == nil {
		p.err = err
	}
	p.changed.Broadcast()
	p.ending.Signal()
}

func (p *pipeline) work() {
	var worker Worker
	buf := newBuffer(p.cfg.PieceSize)
	for {
		p.reading.Lock()
		// Two pieces a thread let a fast one pass a slow one, and bound memory.
		if p.ended || !p.awaitWritten(p.cut-2*p.cfg.Threads+1) {
			p.reading.Unlock()
			return
		}
		piece, large, err := p.in.next(buf)
		number := p.cut
		p.cut++
		p.ended = err != nil
		if !p.ended && p.started < p.cfg.Threads {
			p.started++
			go p.work()
		}
		res := result{continued: piece.Continued, large: large, err: err}
		if large {
			// Keeping the lock lets one pair of large buffers serve all threads.
			// Room for a token and its lemma spares append its garbage.
			if size := 2 * cap(p.in.large); cap(p.largeOut) < size {
				p.largeOut = make([]byte, 0, size)
			}
			res.out = p.largeOut
		} else {
			p.reading.Unlock()
		}

		if p.begin(&res) {
			if err == nil {
				if worker == nil {
					worker = p.newWorker()
				}
				res.out, res.err = process(worker, res.out, piece)
			}
			p.finish(number, res)
		}
		if large || len(res.out) > bulky*len(buf) {
			p.awaitWritten(number + 1)
		}
		if large {
			p.largeOut = res.out[:0]
			p.reading.Unlock()
		}
	}
}

func process(w Worker, dst []byte, piece Piece) ([]byte, error) {
	out, err := w.Process(dst, piece)
	return out, unexpectedEOF(err)
}

// unexpectedEOF keeps a worker's or a writer's io.EOF from passing for success.
func unexpectedEOF(err error) error {
	if err == io.EOF { //nolint:errorlint // only this value means success
		return io.ErrUnexpectedEOF
	}
	return err
}

// awaitWritten waits until n pieces are written, and reports whether the run goes on.
func (p *pipeline) awaitWritten(n int) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	for p.written < n && p.err == nil {
		p.changed.Wait()
	}
	return p.err == nil
}

// begin reports whether the run goes on. If so, it gives res a buffer if it needs
// one, and the run cannot return before finish is called.
func (p *pipeline) begin(res *result) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if err := p.ctx.Err(); err != nil || p.err != nil {
		p.stop(err)
		return false
	}
	p.busy++
	switch n := len(p.spare); {
	case res.large || res.err != nil:
	case n > 0:
		res.out, p.spare = p.spare[n-1], p.spare[:n-1]
	default:
		res.out = make([]byte, 0, p.cfg.PieceSize)
	}
	return true
}

// finish leaves a result, and writes all that are due unless another goroutine
// is at it.
func (p *pipeline) finish(number int, res result) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.finished[number] = res
	for !p.writing && p.err == nil {
		due, ok := p.finished[p.written]
		if !ok {
			break
		}
		delete(p.finished, p.written)
		if due.err == nil {
			p.writing = true
			p.mu.Unlock()
			due.err = unexpectedEOF(p.out.write(due.out, due.continued))
			p.mu.Lock()
			p.writing = false
		}
		if due.err != nil {
			p.stop(due.err)
			break
		}
		if !due.large {
			p.spare = append(p.spare, due.out[:0])
		}
		p.written++
		p.changed.Broadcast()
	}
	p.busy--
	if p.busy == 0 && p.err != nil {
		p.ending.Signal()
	}
}
