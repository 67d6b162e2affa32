package bench

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/govde-nlp/govde/internal/format/chart"
)

// A panel is one case of an experiment: a figure for each column at each point.
type panel struct {
	name, title string
	axis        string // what grows from point to point
	unit        string // what a rate counts
	wide        bool   // the table has a line for each point, not for each figure
	handsBack   bool
	columns     []column
	points      []point
}

type point struct {
	x, items int
	figures  []figure // by column
}

// add measures the next point, whose work is in proportion to x.
func (p *panel) add(o *Options, x, items int, measure func(*column) (figure, error)) (err error) {
	at := point{x, items, make([]figure, len(p.columns))}
	for i := range p.columns {
		c := &p.columns[i]
		at.figures[i].skipped = o.admit(c, float64(x))
		if at.figures[i].skipped != "" {
			continue
		}
		if at.figures[i], err = measure(c); err != nil {
			return fmt.Errorf("%s, %s %d, %s: %w", p.name, p.axis, x, c.name, err)
		}
	}
	p.points = append(p.points, at)
	return nil
}

func (p *panel) table() string {
	if p.wide {
		return p.wideTable()
	}
	rows := [][]string{{p.axis, "on", "ms", "kernel ms", "repeats", p.unit + "/s"}}
	if p.handsBack {
		rows[0] = append(rows[0], "handed back")
	}
	for _, at := range p.points {
		for i, f := range at.figures {
			row := []string{strconv.Itoa(at.x), p.columns[i].name, f.timeText()}
			if f.skipped == "" {
				row = append(row, f.kernelText(), strconv.Itoa(len(f.times)), rate(float64(at.items)/f.times.median()))
				if p.handsBack && p.columns[i].device != nil {
					row = append(row, fmt.Sprintf("%.2f%%", 100*float64(f.handedBack)/float64(at.items)))
				}
			}
			rows = append(rows, row)
		}
	}
	return formatTable(p.title, rows)
}

func (p *panel) wideTable() string {
	rows := [][]string{{p.axis}}
	for _, c := range p.columns {
		rows[0] = append(rows[0], c.name)
		if c.device != nil {
			rows[0] = append(rows[0], "kernel")
		}
	}
	for _, at := range p.points {
		row := []string{strconv.Itoa(at.x)}
		for i, f := range at.figures {
			row = append(row, f.timeText())
			if p.columns[i].device != nil {
				row = append(row, f.kernelText())
			}
		}
		rows = append(rows, row)
	}
	return formatTable(p.title+", ms a query", rows)
}

func (p *panel) header() []string {
	return slices.Concat([]string{"case", "x"}, columnFields, figureFields, []string{"threads", p.unit + "_per_s", "handed_back"})
}

func (p *panel) records() (records [][]string) {
	for _, at := range p.points {
		for i, f := range at.figures {
			c, rest := &p.columns[i], make([]string, 3)
			if f.skipped == "" {
				rest[0], rest[1] = strconv.Itoa(c.threads), exact(float64(at.items)/f.times.median())
				if p.handsBack && c.device != nil {
					rest[2] = exact(float64(f.handedBack) / float64(at.items))
				}
			}
			records = append(records, slices.Concat([]string{p.name, strconv.Itoa(at.x)}, c.fields(), f.fields(), rest))
		}
	}
	return records
}

// medians returns a column's times in ms, with NaN where it has none.
func (p *panel) medians(column int) chart.Series {
	s := chart.Series{Name: p.columns[column].name}
	for _, at := range p.points {
		y := math.NaN()
		if f := at.figures[column]; f.skipped == "" {
			y = 1000 * f.times.median()
		}
		s.X, s.Y = append(s.X, float64(at.x)), append(s.Y, y)
	}
	return s
}

func (p *panel) timeChart() chart.Chart {
	c := chart.Chart{Title: p.title, X: chart.Axis{Label: p.axis, Log: true}, Y: chart.Axis{Label: "ms, copies included", Log: true}}
	for i, col := range p.columns {
		if col.absent == "" {
			c.Series = append(c.Series, p.medians(i))
		}
	}
	return c
}

// ratioChart sets the processor's first and last columns against each device.
func (p *panel) ratioChart() chart.Chart {
	c := chart.Chart{Title: p.title, X: chart.Axis{Label: p.axis, Log: true}, Y: chart.Axis{Label: "processor's time ÷ device's time", Log: true}}
	var hosts []int
	for i, col := range p.columns {
		if col.device == nil && col.absent == "" {
			hosts = append(hosts[:min(len(hosts), 1)], i)
		}
	}
	for _, host := range hosts {
		for i, col := range p.columns {
			if col.device == nil {
				continue
			}
			s := p.medians(host)
			for j, y := range p.medians(i).Y {
				s.Y[j] /= y
			}
			s.Name += " ÷ " + col.name
			c.Series = append(c.Series, s)
		}
	}
	return c
}
