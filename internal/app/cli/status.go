package cli

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
)

const (
	statusDone   = 0
	statusFailed = 1
	statusUsage  = 2
)

// A usageError is wrong usage that a command finds only once it runs.
type usageError struct{ error }

// A failure is any other error of a running command. What is neither comes from
// cobra, which rejects only wrong usage.
type failure struct{ error }

func (f failure) Unwrap() error { return f.error }

func asFailure(err error) error {
	if err == nil || errors.As(err, new(usageError)) {
		return err
	}
	return failure{err}
}

// markFailures makes cmd and the commands under it return their errors as failures.
func markFailures(cmd *cobra.Command) {
	if run := cmd.RunE; run != nil {
		cmd.RunE = func(cmd *cobra.Command, args []string) error { return asFailure(run(cmd, args)) }
	}
	for _, sub := range cmd.Commands() {
		markFailures(sub)
	}
}

// report tells the user about err, and returns the exit status.
func report(cmd *cobra.Command, err error) int {
	if err == nil || isClosedPipe(err) {
		return statusDone
	}
	message := strings.TrimPrefix(strings.TrimSpace(err.Error()), "govde: ")
	if errors.As(err, new(failure)) {
		cmd.PrintErrln("govde:", strings.ReplaceAll(message, "\n", "\ngovde: ")) // a line for each fault
		return statusFailed
	}
	cmd.PrintErrf("govde: %s\nRun '%s --help' for usage.\n", message, cmd.CommandPath())
	return statusUsage
}

// warn prints a problem that does not stop the command.
func warn(cmd *cobra.Command, format string, args ...any) {
	cmd.PrintErrln("govde: warning:", strings.ReplaceAll(fmt.Sprintf(format, args...), "\n", "; "))
}

// isClosedPipe reports whether the output's reader has left, as head does once it
// has enough.
func isClosedPipe(err error) bool {
	const brokenPipe, noData = syscall.Errno(109), syscall.Errno(232) // on Windows
	return errors.Is(err, syscall.EPIPE) ||
		runtime.GOOS == "windows" && (errors.Is(err, brokenPipe) || errors.Is(err, noData))
}
