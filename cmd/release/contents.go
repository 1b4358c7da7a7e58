package main

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

const program = "./cmd/pdflow"

// A file is a member of an archive.
type file struct {
	name string // with slashes
	mode fs.FileMode
	data []byte
}

// contents builds the program for a target, and returns it with all that goes beside it.
func contents(system, arch, version string) ([]file, error) {
	env := []string{"CGO_ENABLED=0", "GOOS=" + system, "GOARCH=" + arch}
	binary, err := build(env, version)
	if err != nil {
		return nil, err
	}
	if system == "windows" {
		binary.name += ".exe"
	}
	documents, err := readFiles(".", "", "LICENSE", "NOTICE", "README.md", "CHANGELOG.md", "docs/*.*", "cmd/spark/pdflow_spark.py")
	if err != nil {
		return nil, err
	}
	licences, err := linkedLicences(env)
	return slices.Concat([]file{binary}, documents, licences), err
}

func build(env []string, version string) (file, error) {
	scratch, err := os.MkdirTemp("", "pdflow-release-")
	if err != nil {
		return file{}, err
	}
	defer os.RemoveAll(scratch)
	built := filepath.Join(scratch, "pdflow")
	if _, err := output(env, "go", "build", "-trimpath", "-ldflags=-s -w -X main.version="+version, "-o", built, program); err != nil {
		return file{}, err
	}
	data, err := os.ReadFile(built)
	return file{"pdflow", 0o755, data}, err
}

// linkedLicences returns the terms of Go and of each module that is linked into the program. Some
// packages have terms of their own, beside their module's.
func linkedLicences(env []string) ([]file, error) {
	const template = "{{if .Standard}}go\t{{.Root}}\t.{{else if not .Module.Main}}{{.Module.Path}}\t{{.Module.Dir}}\t{{.ImportPath}}{{end}}"
	listing, err := output(env, "go", "list", "-deps", "-f", template, program)
	if err != nil {
		return nil, err
	}
	var all []file
	for _, line := range slices.Compact(slices.Sorted(strings.SplitSeq(listing, "\n"))) {
		fields := strings.Split(line, "\t")
		files, err := licencesOf(fields[0], fields[1], path.Clean("./"+strings.TrimPrefix(fields[2], fields[0])))
		if err != nil {
			return nil, err
		}
		all = append(all, files...)
	}
	slices.SortFunc(all, func(a, b file) int { return strings.Compare(a.name, b.name) })
	return slices.CompactFunc(all, func(a, b file) bool { return a.name == b.name }), nil
}

// licencesOf returns the terms in a package's folder, given within its module's, and in those above it.
func licencesOf(module, moduleDir, folder string) ([]file, error) {
	var patterns []string
	for ; ; folder = path.Dir(folder) {
		for _, name := range []string{"LICEN[CS]E*", "COPYING*", "NOTICE*", "PATENTS*"} {
			patterns = append(patterns, path.Join(folder, name))
		}
		if folder == "." {
			break
		}
	}
	files, err := readFiles(moduleDir, path.Join("licenses", module), patterns...)
	if err == nil && len(files) == 0 {
		return nil, fmt.Errorf("found no licence of %s in %s", module, moduleDir)
	}
	return files, err
}

// readFiles returns the files in dir that match the patterns, to be put below a folder of the archive.
func readFiles(dir, below string, patterns ...string) ([]file, error) {
	var files []file
	for _, pattern := range patterns {
		names, err := fs.Glob(os.DirFS(dir), pattern)
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			data, err := os.ReadFile(filepath.Join(dir, name))
			if err != nil {
				return nil, err
			}
			files = append(files, file{path.Join(below, name), 0o644, data})
		}
	}
	return files, nil
}
