// Package chart draws line charts and grouped bar charts as SVG, which can stand
// alone or inside a page. It writes the SVG itself: gonum/plot would put 4 MB of
// fonts into the command, and a browser has its own.
package chart

import (
	"bytes"
	"fmt"
	"math"
)

// Chart is the data and the words of a chart.
type Chart struct {
	Title  string
	X, Y   Axis
	Series []Series
}

// Axis describes one axis. A linear Y axis includes zero.
type Axis struct {
	Label string
	Log   bool
	Ticks []float64 // if nil, round numbers that span the values
}

// A Series is a line, or a bar in each group. Values that an axis cannot show
// (NaN, infinite, or not positive on a log axis) are left out.
type Series struct {
	Name string    // for the legend
	X, Y []float64 // bars need only Y
}

// Lines draws each series as a line through its points.
func (c Chart) Lines() []byte {
	var xs []float64
	for _, s := range c.Series {
		xs = append(xs, s.X...)
	}
	p := c.start()
	x := newScale(c.X, xs, false, left, width-right)
	for _, tick := range x.ticks {
		p.line(x.at(tick), p.y.to, x.at(tick), p.y.from, gridColour)
		p.text(x.at(tick), p.y.from+18, "middle", "", number(tick))
	}
	for i, s := range c.Series {
		var path bytes.Buffer
		move := 'M'
		for j := range min(len(s.X), len(s.Y)) {
			if !c.X.shows(s.X[j]) || !c.Y.shows(s.Y[j]) {
				move = 'M'
				continue
			}
			fmt.Fprintf(&path, "%c%.1f %.1f", move, x.at(s.X[j]), p.y.at(s.Y[j]))
			move = 'L'
			p.printf(`<circle cx="%.1f" cy="%.1f" r="3" fill="%s"><title>%s: %s, %s</title></circle>`,
				x.at(s.X[j]), p.y.at(s.Y[j]), colour(i), escape(s.Name), number(s.X[j]), number(s.Y[j]))
		}
		p.printf(`<path d="%s" fill="none" %s/>`, &path, stroke(i))
	}
	return p.finish(func(i int, x, y float64) { p.printf(`<path d="M%.1f %.1fh20" %s/>`, x, y, stroke(i)) })
}

// Bars draws a group of bars for each name: the i-th holds every series' Y[i].
func (c Chart) Bars(groups ...string) []byte {
	p := c.start()
	ground := p.y.from
	if !c.Y.Log {
		ground = p.y.at(0)
	}
	room := float64(width-right-left) / float64(max(len(groups), 1))
	step := min(0.84*room/float64(max(len(c.Series), 1)), 64)
	for g, group := range groups {
		centre := left + room*(float64(g)+0.5)
		p.text(centre, p.y.from+18, "middle", "", group)
		for i, s := range c.Series {
			if g >= len(s.Y) || !c.Y.shows(s.Y[g]) {
				continue
			}
			x, y := centre+step*(float64(i)-float64(len(c.Series))/2), p.y.at(s.Y[g])
			p.printf(`<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" fill="%s"><title>%s: %s</title></rect>`,
				x+0.05*step, min(y, ground), 0.9*step, math.Abs(y-ground), colour(i), escape(s.Name), number(s.Y[g]))
			if label := number(s.Y[g]); textWidth(label) < step {
				p.text(x+step/2, min(y, ground)-5, "middle", "", label)
			}
		}
	}
	return p.finish(func(i int, x, y float64) {
		p.printf(`<rect x="%.1f" y="%.1f" width="14" height="12" fill="%s"/>`, x+6, y-6, colour(i))
	})
}
