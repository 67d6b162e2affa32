package cli

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/govde-nlp/govde/internal/format/trec"
)

func newEval() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "eval QRELS RUN",
		Short: "Score a retrieval run, as trec_eval does",
		Long: `Score a run against relevance judgments, with the flags and output of trec_eval 9.0.8.

  QRELS   lines of: topic iteration document relevance; or BEIR's qrels/test.tsv
  RUN     lines of: topic Q0 document rank score name

Measures:
  official   runid, num_q, num_ret, num_rel, num_rel_ret, map, gm_map, Rprec, bpref,
             recip_rank, iprec_at_recall, P
  all_trec   those, and recall, ndcg, ndcg_cut, success`,
		Example: `  govde eval qrels.txt hybrid.run
  govde eval -q -c -m map -m ndcg_cut.10,20 qrels/test.tsv hybrid.run`,
		Args: cobra.ExactArgs(2),
	}
	var o trec.Options
	flags := cmd.Flags()
	// The long names are trec_eval's too.
	measures := flags.StringArrayP("measure", "m", nil, "print this `measure`, with any cutoffs as in P.5,10; may be repeated (default official)")
	flags.BoolVarP(&o.PerTopic, "query_eval_wanted", "q", false, "print each topic before the summary")
	flags.BoolVarP(&o.NoSummary, "nosummary", "n", false, "print no summary")
	flags.BoolVarP(&o.Complete, "complete_rel_info_wanted", "c", false, "average over every judged topic; those that the run lacks score 0")
	flags.IntVarP(&o.Level, "level_for_rel", "l", 1, "the least `grade` that is relevant")
	flags.IntVarP(&o.Depth, "Max_retrieved_per_topic", "M", 0, "count only the first `N` documents of a topic (default: all)")
	files := addEncodingFlag(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		switch {
		case o.Level < 0:
			return usageError{errors.New("-l must not be negative")}
		case o.Depth < 1 && flags.Changed("Max_retrieved_per_topic"):
			return usageError{errors.New("-M must be at least 1")}
		case args[0] == "-" && args[1] == "-":
			return usageError{errors.New("only one of QRELS and RUN can be standard input")}
		}
		if o.Measures, err = trec.Select(*measures...); err != nil {
			return usageError{err}
		}
		inputs, err := files.find(args)
		if err != nil {
			return err
		}
		qrels, err := parseInput(inputs[0], trec.ReadQrels)
		if err != nil {
			return err
		}
		run, err := parseInput(inputs[1], trec.ReadRun)
		if err != nil {
			return err
		}
		warnOfMismatches(cmd, qrels, run, o.Complete)
		return trec.Evaluate(cmd.OutOrStdout(), qrels, run, o)
	}
	return cmd
}

func parseInput[T any](in input, parse func(r io.Reader, name string) (T, error)) (parsed T, err error) {
	err = in.hold(func(r io.Reader) error {
		parsed, err = parse(r, in.name())
		return err
	})
	return parsed, err
}

func warnOfMismatches(cmd *cobra.Command, qrels *trec.Qrels, run *trec.Run, complete bool) {
	if qrels.Repeated > 0 {
		warn(cmd, "duplicate judgments, of which the first counts: %d", qrels.Repeated)
	}
	if run.Repeated > 0 {
		warn(cmd, "duplicate documents in the run, of which the best ranked counts: %d", run.Repeated)
	}
	unanswered, unjudged := trec.Unmatched(qrels, run)
	if unanswered > 0 && !complete {
		warn(cmd, "judged topics that the run lacks, left out unless -c is given: %d", unanswered)
	}
	if unjudged > 0 {
		warn(cmd, "topics of the run without judgments, left out: %d", unjudged)
	}
}
