package jsontext

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestWhatATerminalWouldObeyIsEscaped(t *testing.T) {
	assert.Equal(t, `"\u001B\u009B\u061C\u2028\u202E\u2069é文"`, string(AppendString(nil, "\x1b\u009b\u061c\u2028\u202e\u2069é文")))
}
