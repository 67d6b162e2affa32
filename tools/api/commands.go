package main

import (
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/govde-nlp/govde/internal/app/cli"
)

func describeCommands() (lines []string) {
	var describe func(*cobra.Command)
	describe = func(cmd *cobra.Command) {
		if cmd.Hidden {
			return
		}
		lines = append(lines, cmd.CommandPath())
		cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
			// A choice's type lists its names, and each gets a line.
			for value := range strings.SplitSeq(f.Value.Type(), "|") {
				lines = append(lines, cmd.CommandPath()+" --"+f.Name+" "+value)
			}
			if f.Shorthand != "" {
				lines = append(lines, cmd.CommandPath()+" -"+f.Shorthand+" is --"+f.Name)
			}
		})
		for _, sub := range cmd.Commands() {
			describe(sub)
		}
	}
	describe(cli.NewRoot())
	return lines
}
