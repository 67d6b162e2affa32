package cli

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"
)

func newVersion() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "version",
		Short: "Print the version and the dictionary's fingerprint",
		Long: `Print the version and the dictionary's fingerprint. When the fingerprint changes,
lemmas may too, so rebuild any index that holds them.`,
		Example: "  govde version\n  govde version --model ours.model",
		Args:    cobra.NoArgs,
	}
	lang := addModelFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		lemmatizer, err := lang.open()
		if err != nil {
			return err
		}
		defer lemmatizer.Close()
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "govde %s (%s, %s/%s)\ndictionary %s\n",
			version(), runtime.Version(), runtime.GOOS, runtime.GOARCH, lemmatizer.Fingerprint())
		return err
	}
	return cmd
}

// version is the module's version, which the go command takes from the tag or commit.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
