package main

import (
	"cmp"
	"context"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"github.com/pdflow/pdflow/stages"
)

const (
	passwordVariable = "PDFLOW_PASSWORD"
	standardStream   = "-" // as a file name
)

// inputFlags are the flags of every command that opens a PDF.
type inputFlags struct{ password string }

func (f *inputFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVarP(&f.password, "password", "P", "", "`password` of an encrypted file (or set "+passwordVariable+")")
}

// chosenPassword returns the password of the flag, or else of the environment.
func (f *inputFlags) chosenPassword() string { return cmp.Or(f.password, os.Getenv(passwordVariable)) }

// open opens a file, or standard input for "-". Its errors name the file.
func (f *inputFlags) open(path string, o stages.Options) (*stages.Document, error) {
	return f.openContext(context.Background(), path, o)
}

// openContext is for a command that may lose interest in a file, or that catches interrupts.
func (f *inputFlags) openContext(ctx context.Context, path string, o stages.Options) (*stages.Document, error) {
	o.Password = f.chosenPassword()
	if path != standardStream {
		doc, err := stages.OpenContext(ctx, path, o)
		return doc, aboutFile(path, err)
	}
	doc, err := stages.OpenReaderContext(ctx, os.Stdin, o)
	return doc, aboutFile(displayName(path), err)
}

// displayName returns what messages call an input.
func displayName(path string) string {
	if path == standardStream {
		return "standard input"
	}
	return path
}

func statInput(path string) (fs.FileInfo, error) {
	if path == standardStream {
		return os.Stdin.Stat()
	}
	return os.Stat(path)
}
