package bench

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/govde-nlp/govde/internal/editdist"
	"github.com/govde-nlp/govde/internal/sys/atomicfile"
)

// Report is what an experiment found.
type Report struct {
	name   string
	notes  string
	panels []*panel

	// An experiment without panels fills these itself.
	tables  []string
	records [][]string
	charts  []file
}

type file struct {
	name string
	data []byte
}

func (r *Report) note(label, format string, args ...any) {
	r.notes += fmt.Sprintf("%-10s %s\n", label+":", fmt.Sprintf(format, args...))
}

func (r *Report) describe(o *Options) {
	r.note("Processor", "%s, %d cores, %s kernels, %s/%s, %s", processor(), runtime.GOMAXPROCS(0),
		editdist.ISAs[len(editdist.ISAs)-1].Name, runtime.GOOS, runtime.GOARCH, runtime.Version())
	for _, c := range o.deviceColumns() {
		if c.device == nil {
			r.note("Device", "%s: %s", c.name, c.absent)
		} else {
			r.note("Device", "%s: %s, driver %s", c.name, c.device.Info().Name, c.device.Info().Driver)
		}
	}
	r.note("Times", "median of up to %d checked runs ± half the interquartile range, copies included; seed %d", o.Repeats, o.Seed)
}

func (r *Report) addChart(part string, svg []byte) {
	r.charts = append(r.charts, r.chartFile(part, svg))
}

func (r *Report) chartFile(part string, svg []byte) file {
	return file{r.name + "-" + part + ".svg", svg}
}

// String returns the hardware, the input and the tables.
func (r *Report) String() string {
	parts := append([]string{r.notes}, r.tables...)
	for _, p := range r.panels {
		parts = append(parts, p.table())
	}
	return strings.Join(parts, "\n")
}

// Save writes the CSV file and the charts to a folder that exists.
func (r *Report) Save(dir string) error {
	records, files := slices.Clone(r.records), slices.Clone(r.charts)
	for i, p := range r.panels {
		if i == 0 {
			records = append(records, p.header())
		}
		records = append(records, p.records()...)
		files = append(files, r.chartFile(p.name, p.timeChart().Lines()))
		if ratio := p.ratioChart(); len(ratio.Series) > 0 {
			files = append(files, r.chartFile(p.name+"-ratio", ratio.Lines()))
		}
	}
	var table bytes.Buffer
	if err := csv.NewWriter(&table).WriteAll(records); err != nil {
		return err
	}
	for _, f := range append(files, file{r.name + ".csv", table.Bytes()}) {
		if err := atomicfile.Write(filepath.Join(dir, f.name), f.data); err != nil {
			return err
		}
	}
	return nil
}
