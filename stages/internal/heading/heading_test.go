package heading_test

import (
	"testing"

	"github.com/pdflow/pdflow/stages/internal/stagetest/sketchtest"
)

func TestSketches(t *testing.T) { sketchtest.Run(t) }
