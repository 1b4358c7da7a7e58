package batch

import (
	"fmt"
	"path"
)

// memberInput keeps a member's name as it is in the path, and within the archive in the name.
func memberInput(archivePath, archiveName, member string, c content) Input {
	return Input{Path: archivePath + "/" + member, Name: path.Join(archiveName, path.Clean("/"+member)), content: c}
}

func damagedArchive(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("the archive is damaged or cut off: %w", err)
}
