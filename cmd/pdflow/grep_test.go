package main

import (
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestQuietGrepDoesNotWaitForAnInputThatItNoLongerNeeds(t *testing.T) {
	r, w, err := os.Pipe()
	require.NoError(t, err)
	defer r.Close()
	defer w.Close()
	cmd := exec.CommandContext(t.Context(), "pdflow", "grep", "-q", "tide", "../../testdata/sample.pdf", "-")
	cmd.Stdin = r
	assert.NoError(t, cmd.Run())
}
