package compare

import (
	"bytes"
	_ "embed"
	"html/template"

	"github.com/govde-nlp/govde/internal/format/chart"
)

//go:embed page.html
var pageSource string

// page returns report.html, which loads nothing and runs no script.
func (r *Report) page() ([]byte, error) {
	t, err := template.New("page").Parse(pageSource)
	if err != nil {
		return nil, err
	}
	var page bytes.Buffer
	err = t.Execute(&page, map[string]any{"Report": r, "Setup": r.setup(), "Tables": r.tables(), "Charts": r.charts()})
	return page.Bytes(), err
}

// charts draws the four charts of Civriz's thesis. Package chart escapes their text.
func (r *Report) charts() []template.HTML {
	precision := r.series("P")
	return []template.HTML{
		template.HTML(chart.Chart{
			Title: "Precision at N", Series: precision,
			X: chart.Axis{Label: "Documents retrieved", Log: true, Ticks: precision[0].X}, Y: chart.Axis{Label: "Precision"},
		}.Lines()),
		template.HTML(chart.Chart{
			Title: "Interpolated precision against recall", Series: r.series("iprec_at_recall"),
			X: chart.Axis{Label: "Recall"}, Y: chart.Axis{Label: "Precision"},
		}.Lines()),
		template.HTML(chart.Chart{Title: "MAP, GMAP and R-precision", Series: r.series("map", "gm_map", "Rprec")}.Bars("MAP", "GMAP", "R-precision")),
		template.HTML(chart.Chart{Title: "bpref", Series: r.series("bpref")}.Bars("bpref")),
	}
}

// series gives each analyzer's values for some families of measures, by cutoff.
func (r *Report) series(families ...string) (all []chart.Series) {
	for _, a := range r.Analyzers {
		s := chart.Series{Name: a.Name}
		for _, family := range families {
			for _, m := range r.measures {
				if m.Family == family {
					s.X, s.Y = append(s.X, m.Cutoff), append(s.Y, a.Measures[m.Name])
				}
			}
		}
		all = append(all, s)
	}
	return all
}
