// Package atomicfile writes a file whole or not at all, by renaming a finished copy over it.
package atomicfile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// writing is held while any temporary file exists.
var writing sync.Mutex

// Shut waits for the writes under way and blocks all later ones, so that the process can end and leave nothing behind.
func Shut() { writing.Lock() }

// Check says early, before any long work, if path cannot be written.
func Check(path string) error {
	writing.Lock()
	defer writing.Unlock()
	probe, err := createBeside(resolve(path))
	if err != nil {
		return cannotWrite(path, err)
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}

// File is a path and what it is to hold.
type File struct {
	Path string
	Data []byte
}

// Write replaces the file at path, or the one that it links to. On any failure the old file stays as it was.
func Write(path string, data []byte) error { return WriteAll(File{path, data}) }

// WriteAll is [Write] for each file in turn. [Shut] waits for them all.
func WriteAll(files ...File) error {
	writing.Lock()
	defer writing.Unlock()
	for _, f := range files {
		if err := replace(resolve(f.Path), f.Data); err != nil {
			return cannotWrite(f.Path, err)
		}
	}
	return nil
}

func resolve(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

func replace(path string, data []byte) error {
	temporary, err := createBeside(path)
	if err != nil {
		return err
	}
	if old, err := os.Stat(path); err == nil {
		_ = temporary.Chmod(old.Mode().Perm()) // some file systems have no permissions to keep
	}
	_, err = temporary.Write(data)
	err = cmp.Or(err, temporary.Sync(), temporary.Close()) // Windows cannot rename an open file
	if err == nil {
		err = os.Rename(temporary.Name(), path)
	}
	if err != nil {
		_ = os.Remove(temporary.Name()) // the first error is the cause
	}
	return err
}

// createBeside makes an empty file in the folder of path. Unlike os.CreateTemp, it leaves the permissions to the umask.
func createBeside(path string) (*os.File, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	name := filepath.Join(filepath.Dir(path), ".forgetful"+rand.Text())
	return os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

// cannotWrite leaves out the name of the temporary file.
func cannotWrite(path string, err error) error {
	if inner := (*fs.PathError)(nil); errors.As(err, &inner) {
		err = inner.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
