package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/pdflow/pdflow/cmd/pdflow/internal/terminal"
)

// colorFlag is --color: "always", "never", or else automatic.
type colorFlag struct{ when string }

func (f *colorFlag) register(cmd *cobra.Command) {
	cmd.Flags().Func("color", "`when` to use colour: auto, always or never", func(s string) error {
		if s != "auto" && s != "always" && s != "never" {
			return errors.New("not auto, always or never")
		}
		f.when = s
		return nil
	})
	cmd.Flags().Lookup("color").NoOptDefVal = "auto"
}

// A painter appends text for standard output, in colour if it is true.
type painter bool

func (f *colorFlag) painter() painter {
	return painter(f.when == "always" || f.when != "never" && os.Getenv("NO_COLOR") == "" && terminal.Capable(os.Stdout))
}

func (p painter) paint(dst []byte, style terminal.Style, text string) []byte {
	if !p {
		style = terminal.Plain
	}
	return style.Append(dst, text)
}
