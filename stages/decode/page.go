// Package decode holds the result of the second stage: a page's decrypted, unfiltered content.
package decode

import (
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/tokenize"
)

// A Page is a page with its content decoded. Its memory is reused once it is passed on.
type Page struct {
	block.PageInfo
	tokenize.Setting
	Content []byte // the content streams, each ended by a line feed
	Suspect bool   // one of them fails its checksum
}

// Size returns the number of bytes that the page holds.
func (p *Page) Size() int { return len(p.Content) }
