// Package atomicfile writes a file whole or not at all.
package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2/maybe"
)

// Check says early, before any long work, if path cannot be written.
func Check(path string) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("cannot write %s: it is not a regular file", path)
	}
	probe, err := os.CreateTemp(filepath.Dir(path), ".forgetful")
	if err != nil {
		return cannotWrite(path, err)
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}

// Write replaces the file at path, or the one that it links to. On any failure the old file stays as it was.
func Write(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if err := Check(path); err != nil {
		return err
	}
	if err := maybe.WriteFile(path, data, 0o666); err != nil {
		return cannotWrite(path, err)
	}
	return nil
}

// cannotWrite leaves out the name of the temporary file.
func cannotWrite(path string, err error) error {
	if inner := (*fs.PathError)(nil); errors.As(err, &inner) {
		err = inner.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
