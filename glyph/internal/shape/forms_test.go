package shape

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAccentsStandTogether(t *testing.T) {
	want := slices.DeleteFunc(slices.Clone(forms[:]), func(f form) bool { return f.kind != Accent })
	assert.Equal(t, want, catalogue{forms[:], prototypes}.only(Accent).forms)
}
