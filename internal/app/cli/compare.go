package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/govde-nlp/govde/internal/search/compare"
	"github.com/govde-nlp/govde/internal/search/compare/collection"
)

func newCompare() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare DIR --out OUT",
		Short: "Measure which analyzer retrieves best on a test collection",
		Long: `Index a test collection with each analyzer, rank its queries with BM25, and print the
size of each index and every measure, with its gain and significance.
OUT gets ANALYZER.run, report.json, and report.html with charts.

DIR is a BEIR folder (corpus.jsonl, queries.jsonl, qrels/test.tsv), or holds TREC files:
judgments with "qrel" in their name, topics with "topic" or "queries" in theirs, and
documents. --docs, --topics and --qrels name a part; with all three, DIR may be left out.

Analyzers:
  none       the word in lower case
  prefix5    its first five letters
  snowball   the Snowball stemmer for Turkish
  greedy     the published dictionary walk
  lemma      the word's lemma
  hybrid     the lemma, and further terms that help to find the word`,
		Example: `  govde compare news --out results
  govde compare milliyet --docs articles --field title,description --analyzers none,lemma --out results`,
		Args: cobra.MaximumNArgs(1),
	}
	var e compare.Experiment
	var files collection.Files
	flags := cmd.Flags()
	flags.StringVar(&e.Out, "out", "", "write the runs and reports into this `folder`")
	flags.StringSliceVar(&e.Analyzers, "analyzers", compare.Analyzers(), "`names` of the analyzers to compare")
	flags.StringVar(&e.Baseline, "baseline", "", "measure gains against this `analyzer` (default: prefix5, or else the first)")
	flags.StringArrayVar(&files.Docs, "docs", nil, "a file or folder of documents at this `path`, as JSON Lines or <DOC> elements; may be repeated")
	flags.StringVar(&files.Topics, "topics", "", "the `file` of topics: JSON Lines, <top> elements, or CSV of id, title, description, narrative")
	flags.StringVar(&files.Qrels, "qrels", "", "the `file` of judgments, in TREC's or BEIR's format")
	field := flags.String("field", "description", "`fields` of a TREC topic that make the query: title, description, narrative")
	lang := addLanguageFlags(cmd)
	hw, inputs := addProcessorFlags(cmd), addEncodingFlag(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		fields, err := collection.ParseFields(*field)
		switch {
		case err != nil:
		case e.Out == "":
			err = errors.New("name a folder for the results with --out")
		case len(args) == 0 && (len(files.Docs) == 0 || files.Topics == "" || files.Qrels == ""):
			err = errors.New("name the collection's folder, or give all of --docs, --topics and --qrels")
		default:
			err = compare.CheckAnalyzers(e.Analyzers, e.Baseline)
		}
		if err != nil {
			return usageError{err}
		}
		if e.Engine, err = lang.config(); err != nil {
			return err
		}
		dir := append(args, files.Docs...)[0]
		found, err := files.Find(dir, e.Out)
		if err != nil {
			return err
		}
		read := func(path string, use func(io.Reader) error) error {
			if path == found.Topics || path == found.Qrels {
				return inputs.at(path).hold(use)
			}
			return inputs.at(path).read(nil, use)
		}
		if e.Collection, err = collection.Load(found, fields, read); err != nil {
			return err
		}
		if flags.Changed("field") && e.Collection.Fields == nil {
			warn(cmd, "--field has no effect on queries in JSON Lines")
		}
		if absolute, err := filepath.Abs(dir); err == nil {
			dir = absolute
		}
		e.Name, e.Threads = filepath.Base(dir), hw.threadCount()
		return runExperiment(cmd, e)
	}
	return cmd
}

func runExperiment(cmd *cobra.Command, e compare.Experiment) error {
	status := &trialStatus{out: cmd.ErrOrStderr(), terminal: isTerminal(os.Stderr) && os.Getenv("TERM") != "dumb", last: time.Now()}
	e.Progress = status.show
	report, err := e.Run(cmd.Context())
	status.erase()
	if err != nil {
		return err
	}
	for _, line := range report.Faults.Warnings() {
		warn(cmd, "%s", line)
	}
	return report.WriteTables(cmd.OutOrStdout())
}

// trialStatus says how far an experiment is: on a terminal in one line that it
// rewrites, and in a log with a new line now and then. A short run shows nothing.
type trialStatus struct {
	out             io.Writer
	terminal, shown bool
	last            time.Time
}

const eraseTrialStatus = "\r\x1b[K"

func (s *trialStatus) show(analyzer, unit string, done, total int) {
	pause, format := 10*time.Second, "govde: %s: %s %s\n"
	if s.terminal {
		pause, format = 250*time.Millisecond, eraseTrialStatus+"%s: %s %s"
	}
	if time.Since(s.last) < pause {
		return
	}
	count := fmt.Sprint(done)
	if total > 0 {
		count += fmt.Sprint(" of ", total)
	}
	fmt.Fprintf(s.out, format, analyzer, count, unit)
	s.last, s.shown = time.Now(), true
}

func (s *trialStatus) erase() {
	if s.terminal && s.shown {
		fmt.Fprint(s.out, eraseTrialStatus)
	}
}
