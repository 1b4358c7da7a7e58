// Command release builds the release archives. Run it in the root of the checkout:
//
//	go run ./cmd/release [-o dist] [-version v1.2.3] [OS/ARCH...]
//
// One commit built with one version of Go always gives the same bytes.
package main

import (
	"bytes"
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

func main() {
	log.SetFlags(0)
	dir := flag.String("o", "dist", "the `folder` for the archives")
	version := flag.String("version", "", "the `version` to stamp (default: what git describes)")
	flag.Parse()
	targets := flag.Args()
	if len(targets) == 0 {
		targets = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}
	}
	if err := release(*dir, *version, targets); err != nil {
		log.Fatal("release: ", err)
	}
}

func release(dir, version string, targets []string) error {
	described, date, err := describeCommit()
	if err != nil {
		return err
	}
	if version == "" {
		version = described
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	var sums bytes.Buffer
	for _, target := range targets {
		system, arch, ok := strings.Cut(target, "/")
		if !ok {
			return fmt.Errorf("%q is not a target such as linux/amd64", target)
		}
		files, err := contents(system, arch, version)
		if err != nil {
			return err
		}
		folder := fmt.Sprintf("pdflow-%s-%s-%s", version, system, arch)
		name, pack := folder+".tar.gz", packTar
		if system == "windows" {
			name, pack = folder+".zip", packZip
		}
		var archive bytes.Buffer
		if err := pack(&archive, folder, files, date); err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(dir, name), archive.Bytes(), 0o666); err != nil {
			return err
		}
		fmt.Println(filepath.Join(dir, name))
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive.Bytes()), name)
	}
	return os.WriteFile(filepath.Join(dir, "SHA256SUMS"), sums.Bytes(), 0o666)
}

func describeCommit() (version string, date time.Time, err error) {
	if version, err = output(nil, "git", "describe", "--tags", "--always", "--dirty"); err != nil {
		return "", date, err
	}
	committed, err := output(nil, "git", "log", "-1", "--format=%cI")
	if err != nil {
		return "", date, err
	}
	date, err = time.Parse(time.RFC3339, committed)
	return version, date.UTC(), err
}

// output runs a command with more in its environment, and returns what it printed.
func output(env []string, name string, args ...string) (string, error) {
	cmd := exec.Command(name, args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w", name, args[0], err)
	}
	return strings.TrimSpace(string(out)), nil
}
