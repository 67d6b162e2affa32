package compare

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// A table has a column for each analyzer. The terminal and the page both show it.
type table struct {
	Title, Note string
	Rows        []row
}

type row struct {
	Name  string
	Cells []cell
}

type cell struct {
	Value string
	Gain  string // against the baseline
	Stars string // how significant the gain is
	P     string
	Best  bool
}

// aliases are the names under which papers report some measures.
var aliases = map[string]string{"map": "MAP", "gm_map": "GMAP", "recip_rank": "MRR"}

func (r *Report) tables() []table {
	base := r.Analyzers[slices.IndexFunc(r.Analyzers, func(a Result) bool { return a.Name == r.Baseline })]
	sizes := table{Title: "Terms and index size", Note: "The index is the terms and their compressed lists of documents, without positions."}
	addSize := func(name string, of func(Result) int64, format func(int64) string) {
		line := row{Name: name}
		for _, a := range r.Analyzers {
			c := cell{Value: format(of(a))}
			if a.Name != base.Name && of(base) > 0 {
				c.Gain = percent(float64(of(a))/float64(of(base)) - 1)
			}
			line.Cells = append(line.Cells, c)
		}
		sizes.Rows = append(sizes.Rows, line)
	}
	addSize("Terms", func(a Result) int64 { return int64(a.Terms) }, grouped)
	addSize("Index, MB", func(a Result) int64 { return a.Bytes }, func(n int64) string { return fmt.Sprintf("%.2f", float64(n)/1e6) })

	scores := table{Title: "Measures"}
	if len(r.Analyzers) > 1 {
		scores.Title += ", with the gain over " + r.Baseline
		scores.Note = "* p < 0.05, ** p < 0.01 in a two-sided paired t-test over the queries, each test by itself."
	}
	for _, m := range r.measures {
		line := row{Name: m.Name}
		if alias, ok := aliases[m.Name]; ok {
			line.Name += " (" + alias + ")"
		}
		best, worst := base.Measures[m.Name], base.Measures[m.Name]
		for _, a := range r.Analyzers {
			best, worst = max(best, a.Measures[m.Name]), min(worst, a.Measures[m.Name])
		}
		for _, a := range r.Analyzers {
			c := cell{Value: m.Format(a.Measures[m.Name])}
			c.Best = c.Value == m.Format(best) && c.Value != m.Format(worst) // as printed, so that equals look equal
			if gain, ok := a.Gains[m.Name]; ok {
				c.Gain = percent(gain)
			}
			if p, ok := a.PValues[m.Name]; ok {
				c.Stars, c.P = stars(p), fmt.Sprintf("p = %.2g", p)
			}
			line.Cells = append(line.Cells, c)
		}
		scores.Rows = append(scores.Rows, line)
	}
	return []table{sizes, scores}
}

func percent(gain float64) string { return fmt.Sprintf("%+.1f%%", 100*gain) }

func stars(p float64) string {
	switch {
	case p < 0.01:
		return "**"
	case p < 0.05:
		return "*"
	}
	return ""
}

// grouped writes a count with commas between the thousands.
func grouped(n int64) string {
	s := strconv.FormatInt(n, 10)
	for i := len(s) - 3; i > 0; i -= 3 {
		s = s[:i] + "," + s[i:]
	}
	return s
}

// setup says in a line what was run.
func (r *Report) setup() string {
	field := ""
	if r.Field != "" {
		field = " (" + r.Field + ")"
	}
	return fmt.Sprintf("%s documents, %s queries%s. BM25 with k1 = %g and b = %g, top %s.",
		grouped(int64(r.Documents)), grouped(int64(r.Queries)), field, r.K1, r.B, grouped(int64(r.Depth)))
}

// WriteTables writes the report for a terminal. None of it is the collection's text.
func (r *Report) WriteTables(w io.Writer) error {
	out := bufio.NewWriter(w)
	fmt.Fprintln(out, r.setup())
	for _, t := range r.tables() {
		header := row{}
		for _, a := range r.Analyzers {
			header.Cells = append(header.Cells, cell{Value: a.Name})
		}
		fmt.Fprintf(out, "\n%s\n", t.Title)
		for _, line := range align(append([]row{header}, t.Rows...)) {
			fmt.Fprintln(out, strings.TrimRight(line, " "))
		}
		if t.Note != "" {
			fmt.Fprintln(out, t.Note)
		}
	}
	return out.Flush()
}

func align(rows []row) []string {
	lines := make([]string, len(rows))
	// A negative side pads on the right, as a negative width does for fmt.
	column := func(gap string, side int, text func(row) string) {
		width := 0
		for _, r := range rows {
			width = max(width, len(text(r)))
		}
		for i := 0; i < len(rows) && width > 0; i++ {
			lines[i] += fmt.Sprintf("%s%*s", gap, side*width, text(rows[i]))
		}
	}
	column("", -1, func(r row) string { return r.Name })
	for i := range rows[0].Cells {
		column("  ", +1, func(r row) string { return r.Cells[i].Value })
		column(" ", +1, func(r row) string { return r.Cells[i].Gain })
		column("", -1, func(r row) string { return r.Cells[i].Stars })
	}
	return lines
}
