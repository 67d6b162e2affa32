package cli

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/govde-nlp/govde"
)

func newNormalize() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "normalize [FILE...]",
		Short: "Turn informal or ASCII-typed text into standard Turkish",
		Long: `Restore diacritics, write out spoken and short forms, shorten stretched letters and
split joined words, with a line out for each line in. Letter case, emoji, tags,
addresses and spacing are kept. For text that is mostly right, use govde spell.`,
		Example: `  echo "slm, yarin gelicem cok guzel olucak" | govde normalize
  govde normalize draft.txt | govde lemma`,
	}
	lang, hw := addModelFlag(cmd), addProcessorFlags(cmd)
	files := addEncodingFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		inputs, err := files.find(args)
		if err != nil {
			return err
		}
		config, err := lang.quietConfig()
		if err != nil {
			return err
		}
		config.Threads = hw.threadCount()
		normalizer, err := govde.NewNormalizer(config.AsOption)
		if err != nil {
			return err
		}
		bar := startProgress(inputs)
		defer bar.stop()
		for _, in := range inputs {
			in.KeepCR = true
			if err := in.read(bar, func(r io.Reader) error { return normalizer.Stream(cmd.Context(), cmd.OutOrStdout(), r) }); err != nil {
				return err
			}
		}
		return nil
	}
	return cmd
}
