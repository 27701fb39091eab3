package source

import (
	"fmt"
	"io/fs"
	"syscall"
	"time"
)

// lastChange returns when a file last changed, and its device and inode. Unlike
// the time of modification, that time is the kernel's, and no copy can set it back.
func lastChange(info fs.FileInfo) (changed time.Time, identity string) {
	stat, ok := info.Sys().(*syscall.Stat_t)
	if !ok {
		return time.Now(), ""
	}
	return time.Unix(stat.Ctim.Unix()), fmt.Sprint(stat.Dev, stat.Ino)
}
