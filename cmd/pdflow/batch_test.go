package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestBatchProgressLine(t *testing.T) {
	assert.Equal(t, "[======                  ] 100 of 400, 4.0/s, 1m15s left", batchProgressLine(100, 400, 4))
	assert.Equal(t, "[======                  ] 100 of 400", batchProgressLine(100, 400, 0))
	assert.Equal(t, "100 documents, 4.0/s", batchProgressLine(100, 0, 4))
}
