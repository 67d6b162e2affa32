package editdist

import (
	"cmp"
	_ "embed"
	"math/bits"
	"slices"
	"sync"
	"time"
	"unsafe"

	"github.com/govde-nlp/govde/internal/device"
	"github.com/govde-nlp/govde/internal/sys/flat"
)

//go:generate go run -C ../../tools ./header $PWD
//go:generate go run -C ../../tools ./ptx $PWD/generated.h $PWD/nearest.cl

var (
	//go:embed generated.h
	generatedC string
	//go:embed nearest.cl
	kernelC string
	//go:embed nearest.ptx
	kernelPTX string
)

// The limits of nearest.cl.
//
//kernel:export
const (
	fullGroup = 128
	maxTop    = 64   // beyond this, hits come back to be ranked on the host
	maxSliced = 32   // letters in an entry of the sliced kernel
	maxMyers  = 1024 // and of Myers's; longer entries are scored on the host
)

// What one launch takes.
const (
	jobWords   = 1 << 20
	maxQueries = 8192
	maxCells   = 1 << 41 // keeps a launch short enough for a card that also drives a screen
)

// A task is a block of the sliced kernel, or a run of at most fullGroup entries of Myers's.
//
//kernel:export
type task struct{ offset, length, slot, count uint32 }

// A job is one buffer: this header, n keys for each query, where each query
// ends, and their symbols. With n = 0, every hit is appended to a list instead.
//
//kernel:export
type header struct {
	appended uint32 //nolint:unused // the kernel counts in it

	queries, n, distance, longest, rankBits, bits, prune, capacity uint32
}

const headerWords = int(unsafe.Sizeof(header{})) / 4

// stage is one of the two kernels, with its form of the list.
type stage struct {
	kernel      device.Kernel
	data, tasks device.Buffer
	count       int
	perGroup    int // tasks that fill a group once
}

// gpu keeps a list on a device, and runs one search at a time.
type gpu struct {
	*Index
	buckets int // how many of the list's it holds
	header  header

	mu            sync.Mutex
	closed        bool
	program       device.Program
	queue         device.Queue
	sliced, myers stage
	unsliced      int // Myers's first tasks are the entries that the sliced kernel lacks
	ranks         device.Buffer
	job, hits     device.Buffer
	host          device.HostBuffer
}

func (x *Index) openGPU() error {
	start := time.Now()
	g := &gpu{Index: x, header: header{rankBits: uint32(bits.Len(uint(x.Len()))), bits: uint32(x.bits), capacity: uint32(max(x.Len(), 1<<20))}}
	if x.Kernel == Pruned {
		g.header.prune = 1
	}
	blocks, runs := g.plan()
	g.sliced, g.myers = stage{count: len(blocks), perGroup: fullGroup / 16}, stage{count: len(runs), perGroup: 1}
	d, name := x.Device, "24"
	if x.bits <= 4 {
		name = "4"
	} else if x.bits <= 8 {
		name = "8"
	}
	if x.Transpose {
		name += "_swaps"
	}
	var err error
	if g.program, err = d.Compile(device.Source{Name: "nearest.cl", C: generatedC + kernelC, PTX: kernelPTX}); err != nil {
		return err
	}
	var errs [11]error
	g.sliced.kernel, errs[0] = g.program.Kernel("sliced_" + name)
	g.myers.kernel, errs[1] = g.program.Kernel("myers_" + name)
	g.queue, errs[2] = d.NewTimedQueue()
	g.job, errs[3] = d.NewBuffer(4 * jobWords)
	g.hits, errs[4] = d.NewBuffer(8 * int(g.header.capacity))
	g.host, errs[5] = d.NewHostBuffer(4 * jobWords)
	start = x.Charge(Preparing, start)
	g.sliced.data, errs[6] = device.Upload(d, flat.Bytes(x.planes))
	g.sliced.tasks, errs[7] = device.Upload(d, flat.Bytes(blocks))
	g.myers.data, errs[8] = device.Upload(d, x.symbols)
	g.myers.tasks, errs[9] = device.Upload(d, flat.Bytes(runs))
	g.ranks, errs[10] = device.Upload(d, flat.Bytes(x.ranks))
	x.Charge(Copying, start)
	if err := cmp.Or(errs[:]...); err != nil {
		g.close()
		return err
	}
	x.gpu = g
	return nil
}

// plan divides the list into the tasks of both kernels.
func (g *gpu) plan() (blocks, runs []task) {
	// A distance and a rank must fit in 32 bits together.
	longest := min(maxMyers, int(^uint32(0)>>g.header.rankBits)-1)
	var slicedRuns []task
	for _, b := range g.List.buckets {
		if b.length > longest {
			break
		}
		g.buckets, g.header.longest = g.buckets+1, uint32(b.length)
		newTask := func(offset, first, most int) task {
			return task{uint32(offset), uint32(b.length), uint32(b.slot + first), uint32(min(most, b.count-first))}
		}
		list := &runs
		if b.blocks > 0 && b.length <= maxSliced {
			for i := range b.blocks {
				blocks = append(blocks, newTask(b.planes+i*b.length*g.bits, i*lanes, lanes))
			}
			list = &slicedRuns
		}
		for i := 0; i < b.count; i += fullGroup {
			*list = append(*list, newTask(b.symbols+i*b.length*g.width, i, fullGroup))
		}
	}
	g.unsliced = len(runs)
	return blocks, append(runs, slicedRuns...)
}

func (g *gpu) close() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.closed = true
	device.Free(g.queue, g.job, g.hits, g.host, g.ranks, g.sliced.data, g.sliced.tasks, g.myers.data, g.myers.tasks, g.program)
}

// search adds the hits among the buckets that the device holds.
func (g *gpu) search(j *job) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.closed {
		return device.ErrClosed
	}
	h := g.header
	h.distance = uint32(j.distance)
	if j.n <= maxTop {
		h.n = uint32(j.n)
	}
	for first, most := 0, maxQueries; first < len(j.queries) && j.ctx.Err() == nil; {
		count, words, cells := 0, headerWords+1, int64(0)
		for _, q := range j.queries[first:min(first+most, len(j.queries))] {
			words, cells = words+int(h.n)+1+len(q), cells+int64(len(q))*int64(len(g.symbols))
			if count > 0 && (words > jobWords || cells > maxCells) {
				break
			}
			count++
		}
		fitted, err := g.launch(j, h, first, count)
		if err != nil {
			return err
		} else if fitted {
			first += count
		} else {
			most = max(count/4, 1) // one query's hits always fit
		}
	}
	return nil
}

// launch runs some of a job's queries, and reports whether their hits fitted.
func (g *gpu) launch(j *job, h header, first, count int) (bool, error) {
	start, queries := time.Now(), j.queries[first:first+count]
	h.queries = uint32(count)
	words := flat.Records[uint32](g.host.Bytes())
	flat.Records[header](g.host.Bytes())[0] = h
	answer, keys := words[:headerWords+count*int(h.n)], words[headerWords:][:count*int(h.n)]
	for i := range keys {
		keys[i] = ^uint32(0)
	}
	ends, symbols := words[len(answer):][:count+1], words[len(answer)+count+1:]
	ends[0] = 0
	for i, q := range queries {
		ends[i+1] = ends[i] + uint32(copy(symbols[ends[i]:], q))
	}
	// The sliced kernel has a thread for 32 entries: too few, for a few long queries.
	blocks, runs := g.sliced.count, g.unsliced
	if int(ends[count]) > 64*count && count*blocks < 1024 {
		blocks, runs = 0, g.myers.count
	}
	start = g.Charge(Preparing, start)

	before := g.queue.KernelTime()
	err := cmp.Or(
		g.queue.Write(g.job, 0, flat.Bytes(words[:len(answer)+count+1+int(ends[count])])),
		g.run(&g.sliced, count, blocks),
		g.run(&g.myers, count, runs),
		g.queue.Read(flat.Bytes(answer), g.job, 0),
		g.queue.Wait())
	var appended [][2]uint32
	fitted := err == nil && answer[0] <= h.capacity
	if fitted && answer[0] > 0 {
		appended = make([][2]uint32, answer[0])
		err = cmp.Or(g.queue.Read(flat.Bytes(appended), g.hits, 0), g.queue.Wait())
	}
	computing := g.queue.KernelTime() - before
	g.spent[Computing].Add(int64(computing))
	defer g.Charge(Ranking, g.Charge(Copying, start.Add(computing)))
	if err != nil || !fitted {
		return false, err
	}

	add := func(i int, key uint32) {
		base := max(len(queries[i])-int(h.longest), 0)
		j.hits[first+i] = append(j.hits[first+i], newHit(base+int(key>>h.rankBits), key&(1<<h.rankBits-1)))
	}
	for i, key := range keys {
		if key != ^uint32(0) {
			add(i/int(h.n), key)
		}
	}
	for _, pair := range appended {
		add(int(pair[0]), pair[1])
	}
	for i, hits := range j.hits[first : first+count] {
		if len(hits) > j.n {
			slices.Sort(hits)
			j.hits[first+i] = slices.Clone(hits[:j.n])
		}
	}
	return true, nil
}

// run launches a stage on its first tasks. Long stretches let a group prune by
// its own hits; short ones keep the card full when there are few queries.
func (g *gpu) run(s *stage, queries, tasks int) error {
	if tasks == 0 {
		return nil
	}
	stretch := s.perGroup * min(max(queries*tasks/s.perGroup/4096, 1), 32)
	stretch = max(stretch, (tasks+device.MaxRows-1)/device.MaxRows)
	grid := device.Grid{Groups: queries, GroupSize: min(fullGroup, s.kernel.Info().MaxGroupSize), Rows: (tasks + stretch - 1) / stretch}
	return g.queue.Launch(s.kernel, grid, device.Buf(g.job), device.Buf(g.hits), device.Buf(s.data), device.Buf(g.ranks),
		device.Buf(s.tasks), device.U32(uint32(tasks)), device.U32(uint32(stretch)))
}
