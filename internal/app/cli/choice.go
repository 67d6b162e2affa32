package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"
)

// An option is one name that a choice accepts, and what it stands for.
type option[T any] struct {
	name  string
	value T
}

// A choice is a flag that takes one of a few names.
type choice[T any] struct {
	name    string // of the chosen option
	value   T
	options []option[T]
	field   *T // if set, it gets the value too
}

// addChoice adds such a flag to cmd. The first option is the default.
func addChoice[T any](cmd *cobra.Command, name, usage string, options []option[T]) *choice[T] {
	c := &choice[T]{name: options[0].name, value: options[0].value, options: options}
	cmd.Flags().Var(c, name, usage)
	// This fails only for an unknown flag.
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(c.names(), cobra.ShellCompDirectiveNoFileComp))
	return c
}

// bindChoice is addChoice for a flag that sets a field.
func bindChoice[T any](cmd *cobra.Command, field *T, name, usage string, options []option[T]) {
	*field = options[0].value
	addChoice(cmd, name, usage, options).field = field
}

func (c *choice[T]) names() []string {
	names := make([]string, len(c.options))
	for i, o := range c.options {
		names[i] = o.name
	}
	return names
}

func (c *choice[T]) String() string { return c.name }

func (c *choice[T]) Type() string { return strings.Join(c.names(), "|") }

func (c *choice[T]) Set(name string) error {
	for _, o := range c.options {
		if o.name == name {
			c.name, c.value = o.name, o.value
			if c.field != nil {
				*c.field = o.value
			}
			return nil
		}
	}
	return errors.New("want one of " + strings.Join(c.names(), ", "))
}
