//go:build cgo

package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// options holds the "name=value" strings that have not been taken yet, and the first fault.
type options struct {
	values map[string]string
	err    error
}

func parseOptions(list []string) *options {
	o := &options{values: map[string]string{}}
	for _, option := range list {
		name, value, _ := strings.Cut(option, "=")
		o.values[name] = value
		if value == "" {
			o.err = cmp.Or(o.err, fmt.Errorf("option %q is not name=value", option))
		}
	}
	return o
}

func (o *options) take(name, otherwise string) string {
	defer delete(o.values, name)
	return cmp.Or(o.values[name], otherwise)
}

// choice returns the place of the value among the choices; the first is the default.
func (o *options) choice(name string, choices ...string) int {
	value := o.take(name, choices[0])
	i := slices.Index(choices, value)
	if i < 0 {
		o.err = cmp.Or(o.err, fmt.Errorf("option %s is %q; want one of %s", name, value, strings.Join(choices, ", ")))
	}
	return max(i, 0)
}

func (o *options) on(name string) bool { return o.choice(name, "false", "true") == 1 }

func (o *options) threads() int {
	value := o.take("threads", "0")
	n, err := strconv.ParseUint(value, 10, 16)
	if err != nil {
		o.err = cmp.Or(o.err, fmt.Errorf("option threads is %q; want a number from 0 to 65535", value))
	}
	return int(n)
}

// finish returns the first fault; an option that was never taken is one.
func (o *options) finish() error {
	if o.err == nil && len(o.values) > 0 {
		return fmt.Errorf("there is no option %q", slices.Min(slices.Collect(maps.Keys(o.values))))
	}
	return o.err
}
