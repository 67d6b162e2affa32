package bench

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/govde-nlp/govde/internal/bench/layouts"
	"github.com/govde-nlp/govde/internal/device"
	"github.com/govde-nlp/govde/internal/format/chart"
)

func runLayouts(ctx context.Context, o *Options, r *Report) error {
	size := 9_000_000 // enough for a million words
	if o.Quick {
		size = 200_000
	}
	text, err := o.newCorpus(ctx, r, size)
	if err != nil {
		return err
	}
	columns := o.choose(o.deviceColumns())
	var devices []device.Device
	for _, c := range columns {
		if c.device != nil {
			devices = append(devices, c.device)
		}
	}
	r.records = [][]string{slices.Concat([]string{"words", "layout"}, columnFields, figureFields,
		[]string{"gb_per_s", "speed_up", "registers", "shared_bytes", "occupancy"})}
	for _, n := range o.batches(len(text.words), 100_000, 1_000_000) {
		o.Progress(fmt.Sprintf("%d words", n))
		words := make([]string, n)
		for i, w := range text.words[:n] {
			words[i] = string(text.text[w.Start:w.End])
		}
		rows, err := layouts.Run(ctx, devices, words, o.Repeats)
		if err != nil {
			return err
		}
		r.addLayouts(n, rows, columns)
		r.drawLayouts(n, rows)
	}
	return nil
}

func (r *Report) addLayouts(words int, rows []layouts.Row, columns []column) {
	table := [][]string{{"layout", "device", "ms", "kernel ms", "GB/s", "speed-up", "registers", "shared bytes", "occupancy"}}
	for _, row := range rows {
		c := column{name: layouts.Processor}
		if i := slices.IndexFunc(columns, func(c column) bool { return c.device != nil && c.device.Info().ID() == row.Device }); i >= 0 {
			c = columns[i]
		}
		f := figure{times: row.Times, kernels: row.KernelTimes}
		rest := []string{short(float64(row.Bytes) / f.times.median() / 1e9), short(series(rows[0].Times).median() / f.times.median()), "", "", ""}
		if row.Registers > 0 {
			rest[2] = strconv.Itoa(row.Registers)
		}
		if c.device != nil {
			rest[3] = strconv.Itoa(row.SharedMemory)
		}
		if row.Occupancy > 0 {
			rest[4] = short(row.Occupancy)
		}
		table = append(table, append([]string{row.Layout, c.name, f.timeText(), f.kernelText()}, rest...))
		r.records = append(r.records, slices.Concat([]string{strconv.Itoa(words), row.Layout}, c.fields(), f.fields(), rest))
	}
	for _, c := range columns {
		if f := (figure{skipped: c.absent}); c.absent != "" {
			table = append(table, []string{"Every layout", c.name, c.absent})
			r.records = append(r.records, slices.Concat([]string{strconv.Itoa(words), ""}, c.fields(), f.fields(), make([]string, 5)))
		}
	}
	r.tables = append(r.tables, formatTable(fmt.Sprintf("%d words", words), table))
}

// drawLayouts gives each device a group of bars, and puts the layouts' long names in the legend.
func (r *Report) drawLayouts(words int, rows []layouts.Row) {
	times := chart.Chart{Title: fmt.Sprintf("Layouts, %d words", words), Y: chart.Axis{Label: "ms, copies included", Log: true}}
	ratios := chart.Chart{Title: times.Title, Y: chart.Axis{Label: "speed-up over the pointer trie"}}
	var groups []string
	for _, row := range rows {
		name := deviceName(row.Device, row.GPU)
		if row.Device == layouts.Processor {
			name = row.Device
		}
		if !slices.Contains(groups, name) {
			groups = append(groups, name)
		}
		median := series(row.Times).median()
		setBar(&times, row.Layout, len(groups)-1, 1000*median)
		setBar(&ratios, row.Layout, len(groups)-1, series(rows[0].Times).median()/median)
	}
	r.addChart(strconv.Itoa(words), times.Bars(groups...))
	if len(groups) > 1 {
		r.addChart(strconv.Itoa(words)+"-ratio", ratios.Bars(groups...))
	}
}

func setBar(c *chart.Chart, name string, group int, y float64) {
	i := slices.IndexFunc(c.Series, func(s chart.Series) bool { return s.Name == name })
	if i < 0 {
		i, c.Series = len(c.Series), append(c.Series, chart.Series{Name: name})
	}
	s := &c.Series[i]
	for len(s.Y) < group {
		s.Y = append(s.Y, math.NaN())
	}
	s.Y = append(s.Y, y)
}
