//go:build !linux

package source

import (
	"io/fs"
	"time"
)

// lastChange says that a file is still changing, so that each call compares its content.
func lastChange(fs.FileInfo) (changed time.Time, identity string) { return time.Unix(1<<32, 0), "" }
