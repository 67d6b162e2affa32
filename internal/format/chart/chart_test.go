package chart

import (
	"bytes"
	"encoding/xml"
	"math"
	"slices"
	"testing"
)

type drawing struct {
	Texts   []string `xml:"text"`
	Circles []struct {
		X float64 `xml:"cx,attr"`
		Y float64 `xml:"cy,attr"`
	} `xml:"circle"`
	Rects []struct {
		Height string `xml:"height,attr"`
	} `xml:"rect"`
}

func parse(t *testing.T, svg []byte) (d drawing) {
	t.Helper()
	err := xml.Unmarshal(svg, &d)
	if err != nil || bytes.Contains(svg, []byte("NaN")) || bytes.Contains(svg, []byte("Inf")) || bytes.Contains(svg, []byte("%!")) {
		t.Fatalf("%v in\n%s", err, svg)
	}
	return d
}

func TestLogAxesSpacePowersEvenly(t *testing.T) {
	d := parse(t, Chart{X: Axis{Log: true}, Y: Axis{Log: true}, Series: []Series{
		{X: []float64{1, 100, 10000, 0}, Y: []float64{0.1, 1, 10, 5}},
	}}.Lines())
	c := d.Circles
	if len(c) != 3 || c[0].X != left || c[0].Y != bottom || c[1].X != (left+width-right)/2 || c[1].Y != (top+bottom)/2 {
		t.Errorf("points at %v", c)
	}
	if want := []string{"0.1", "1", "10", "1", "10", "100", "1000", "10k"}; !slices.Equal(d.Texts, want) {
		t.Errorf("ticks %q, want %q", d.Texts, want)
	}
}

func TestBarsStartAtZero(t *testing.T) {
	d := parse(t, Chart{Series: []Series{{Y: []float64{0.5, 1}}}}.Bars("a", "b"))
	if len(d.Rects) != 3 || d.Rects[1].Height != "131.0" || d.Rects[2].Height != "262.0" {
		t.Errorf("bars %v", d.Rects)
	}
}

func TestAnyDataGivesAPictureAndTextStaysText(t *testing.T) {
	const name = `<b a="1">&ğ`
	for _, values := range [][]float64{nil, {0}, {3, 3}, {-2, 5}, {math.NaN(), math.Inf(1)}, {1e-12, 1e30}} {
		for _, log := range []bool{false, true} {
			axis := Axis{Label: name, Log: log}
			c := Chart{Title: name, X: axis, Y: axis, Series: []Series{{name, values, values}}}
			for _, svg := range [][]byte{c.Lines(), c.Bars(name, name, name), Chart{Title: name}.Bars()} {
				if d := parse(t, svg); d.Texts[0] != name {
					t.Errorf("title %q", d.Texts[0])
				}
			}
		}
	}
}
