package cli

import (
	"os"
	"os/signal"
	"sync"

	"github.com/spf13/cobra"

	"github.com/govde-nlp/govde"
	"github.com/govde-nlp/govde/gpu"
	"github.com/govde-nlp/govde/internal/app/pyworker"
)

func newWorker() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "worker",
		Short:   "Answer the Python package on the standard streams; the protocol is private",
		Example: "  govde worker --mode word",
		Args:    cobra.NoArgs,
		Hidden:  true,
	}
	mode, lang, hw := addModeFlag(cmd), addLanguageFlags(cmd), addHardwareFlags(cmd)
	stopWords := cmd.Flags().Bool("stopwords", false, "drop stop words")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		// Ctrl-C reaches the whole process group, and is the parent's to act on.
		signal.Ignore(os.Interrupt)

		options, err := lang.options()
		if err != nil {
			return err
		}
		options = append(options, govde.WithMode(mode.value), govde.WithThreads(hw.threadCount()))
		if *stopWords {
			options = append(options, govde.WithoutStopWords())
		}
		// A pipe has no size, so auto stays on the processor.
		lemmatizer, release, err := openEngine(hw, false, func(device *gpu.Device) (*govde.Lemmatizer, error) {
			if device == nil {
				return govde.New(options...)
			}
			return govde.New(append(options, govde.WithDevice(device))...)
		})
		if err != nil {
			return err
		}
		defer release()
		return pyworker.Serve(cmd.Context(), cmd.OutOrStdout(), cmd.InOrStdin(), pyworker.Config{
			Lemmatizer: lemmatizer,
			Speller:    sync.OnceValues(func() (*govde.Speller, error) { return govde.NewSpeller(options...) }),
			Headwords: func() ([]string, []uint64, error) {
				image, err := lang.image()
				if err != nil {
					return nil, nil, err
				}
				list := headwords(image)
				return list.entries, list.counts, nil
			},
			Threads: hw.threadCount(),
		})
	}
	return cmd
}
