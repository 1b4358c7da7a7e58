package script_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pdflow/pdflow/stages/internal/script"
)

func TestEndsInCents(t *testing.T) {
	for _, text := range []string{"0.00", "$1,234.50", "1.234,50 €", "(412.16)", "12.00 EUR", "8,249.00 Cr", "Total 3.10-"} {
		assert.True(t, script.EndsInCents([]byte(text)), text)
	}
	for _, text := range []string{"", "12", ".50", "1.5", "1.234", "10.08.25", "7.00%", "a.00", "2.50 in the evening"} {
		assert.False(t, script.EndsInCents([]byte(text)), text)
	}
}
