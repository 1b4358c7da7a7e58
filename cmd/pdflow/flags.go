package main

import (
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pdflow/pdflow/stages"
	"github.com/pdflow/pdflow/stages/ocr"
)

// readFlags are the flags of every command that reads a document's text.
type readFlags struct {
	inputFlags
	options              stages.Options
	tagged, geom, legacy bool
	quiet                bool
	languages            string // of --ocr
}

// anyLanguage is the value of a bare --ocr.
const anyLanguage = "auto"

// maxWorkers is far above any machine's cores, and keeps a slip of the finger from using up memory.
const maxWorkers = 4096

func (f *readFlags) register(cmd *cobra.Command) {
	f.registerWithoutQuiet(cmd)
	cmd.Flags().BoolVarP(&f.quiet, "quiet", "q", false, "show no progress or notices")
}

func (f *readFlags) registerWithoutQuiet(cmd *cobra.Command) {
	f.inputFlags.register(cmd)
	flags := cmd.Flags()
	flags.BoolVar(&f.tagged, "tagged", false, "use the structure tree where it is sound, geometry elsewhere (default)")
	flags.BoolVar(&f.geom, "geom", false, "use geometry only")
	flags.BoolVar(&f.legacy, "legacy", false, "give lines in stream order, with nothing removed or joined")
	cmd.MarkFlagsMutuallyExclusive("tagged", "geom", "legacy")
	flags.BoolVar(&f.options.KeepHidden, "keep-hidden", false, "keep text that no reader sees: off the page, clipped, covered, white on white, tiny, unpainted or in a layer that is off")
	flags.StringVar(&f.languages, "ocr", "", "read scans and undecodable pages with Tesseract; name `languages` as --ocr=jpn+eng")
	flags.Lookup("ocr").NoOptDefVal = anyLanguage
	cmd.PersistentPreRunE, cmd.Args = f.startOCR, f.withHintAtLanguages(cmd.Args)
	flags.FuncP("page", "p", "`pages` to read: 3, 3-10, 5- or 1,3,7-9; 0 is all", func(s string) (err error) {
		f.options.Pages, err = stages.ParsePages(s)
		return err
	})
	flags.FuncP("workers", "j", "`number` of cores to use (default: all)", func(s string) error {
		n, err := strconv.Atoi(s)
		if err != nil || n < 1 || n > maxWorkers {
			return fmt.Errorf("not a number from 1 to %d", maxWorkers)
		}
		f.options.Engine.Workers = n
		return nil
	})
}

// withHintAtLanguages explains the argument too many of "--ocr jpn". A flag whose value is optional needs an equals sign.
func (f *readFlags) withHintAtLanguages(check cobra.PositionalArgs) cobra.PositionalArgs {
	if check == nil {
		return nil
	}
	return func(cmd *cobra.Command, args []string) error {
		err := check(cmd, args)
		if err != nil && f.languages == anyLanguage {
			if at := slices.IndexFunc(args, regexp.MustCompile(`^([a-z]{3}(_[a-z]+)*\+?)+$`).MatchString); at >= 0 {
				return fmt.Errorf("%w; for a language, write --ocr=%s", err, args[at])
			}
		}
		return err
	}
}

// startOCR finds the programs before any document is read, so that a collection does not fail file by file.
func (f *readFlags) startOCR(cmd *cobra.Command, _ []string) error {
	if !cmd.Flags().Changed("ocr") {
		return nil
	}
	engine := ocr.NewTesseract(strings.TrimPrefix(f.languages, anyLanguage), f.options.Engine.Workers)
	if err := engine.Check(); err != nil {
		return &exitError{exitUsage, err}
	}
	f.options.OCR = engine
	return nil
}

// prepare returns the options that the flags stand for, and holds the process to the cores asked for.
func (f *readFlags) prepare() stages.Options {
	o := f.options
	switch {
	case f.geom:
		o.Mode = stages.Geometry
	case f.legacy:
		o.Mode = stages.Legacy
	}
	// The source, the assembler and the collector run beside the workers.
	if n := o.Engine.Workers; n > 0 && n < runtime.GOMAXPROCS(0) {
		runtime.GOMAXPROCS(n)
	}
	return o
}
