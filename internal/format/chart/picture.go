package chart

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"strings"
	"unicode/utf8"
)

// The layout, in pixels. The legend is below, and makes the picture as tall as it needs.
const (
	width       = 600
	left, right = 68, 22
	top, bottom = 48, 310
	legendRow   = 20

	gridColour = "#e3e6ea"
	inkColour  = "#24292f"
)

// Okabe and Ito's colours and a wine red, which most colour-blind readers can tell apart. Dashes
// separate lines in print, and once the colours repeat.
var (
	colours = []string{"#999999", "#e69f00", "#56b4e9", "#cc79a7", "#009e73", "#0072b2", "#d55e00", "#000000", "#f0e442", "#882255"}
	dashes  = []string{"none", "7 3", "2 3"}
)

func colour(series int) string { return colours[series%len(colours)] }

func stroke(series int) string {
	return fmt.Sprintf(`stroke="%s" stroke-width="2" stroke-dasharray="%s"`, colour(series), dashes[series%len(dashes)])
}

// A picture is a chart being drawn.
type picture struct {
	chart Chart
	body  bytes.Buffer
	y     scale
}

// start draws what both kinds of chart have: the title, the labels and the Y axis.
func (c Chart) start() *picture {
	var ys []float64
	for _, s := range c.Series {
		ys = append(ys, s.Y...)
	}
	p := &picture{chart: c, y: newScale(c.Y, ys, true, bottom, top)}
	p.text(width/2, 22, "middle", ` font-size="15" font-weight="bold"`, c.Title)
	p.text(-(top+bottom)/2, 16, "middle", ` transform="rotate(-90)"`, c.Y.Label)
	p.text((left+width-right)/2, bottom+38, "middle", "", c.X.Label)
	for _, tick := range p.y.ticks {
		p.line(left, p.y.at(tick), width-right, p.y.at(tick), gridColour)
		p.text(left-8, p.y.at(tick)+4, "end", "", number(tick))
	}
	return p
}

// finish adds the legend, whose samples key draws, and returns the whole SVG.
func (p *picture) finish(key func(series int, x, y float64)) []byte {
	p.line(left, bottom, width-right, bottom, inkColour)
	x, y := float64(left), float64(bottom+60)
	for i, s := range p.chart.Series {
		if s.Name == "" {
			continue
		}
		room := 25 + textWidth(s.Name)
		if x > left && x+room > width {
			x, y = left, y+legendRow
		}
		key(i, x, y)
		p.text(x+25, y+4, "start", "", s.Name)
		x += room + 12
	}
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="%s" width="%d" height="%.0f" viewBox="0 0 %[2]d %.0[3]f"`+
		` font-family="sans-serif" font-size="12" fill="%s">`+"\n"+`<rect width="100%%" height="100%%" fill="#fff"/>`+"\n%s</svg>\n",
		escape(p.chart.Title), width, y+16, inkColour, &p.body)
}

func (p *picture) printf(format string, args ...any) {
	fmt.Fprintf(&p.body, format, args...)
	p.body.WriteByte('\n')
}

func (p *picture) line(x1, y1, x2, y2 float64, colour string) {
	p.printf(`<path d="M%.1f %.1fL%.1f %.1f" stroke="%s"/>`, x1, y1, x2, y2, colour)
}

func (p *picture) text(x, y float64, anchor, attributes, text string) {
	if text != "" {
		p.printf(`<text x="%.1f" y="%.1f" text-anchor="%s"%s>%s</text>`, x, y, anchor, attributes, escape(text))
	}
}

// textWidth is an estimate, since the viewer chooses the font.
func textWidth(s string) float64 { return 7 * float64(utf8.RuneCountInString(s)) }

func escape(s string) string {
	var b strings.Builder
	_ = xml.EscapeText(&b, []byte(s)) // a Builder never fails
	return b.String()
}
