package prover

import (
	"context"
	"errors"
	"io"
	"io/fs"

	"example.com/forgetful/prover/internal/script"
)

// Proof is a file that has been read. It is safe for concurrent use.
type Proof struct{ script *script.Script }

var errNotRead = errors.New("a proof must come from prover.Read")

// Read reads a proof. Each file that it imports comes from the first of the folders that has it.
// An error names the file and the line.
func Read(name string, source io.Reader, folders ...fs.FS) (*Proof, error) {
	s, err := script.Read(name, source, func(name string) (io.ReadCloser, error) { return open(name, folders) })
	if err != nil {
		return nil, err
	}
	return &Proof{s}, nil
}

// Load reads and checks a file from the first of the folders that has it.
func Load(ctx context.Context, name string, folders ...fs.FS) (*Checked, error) {
	file, err := open(name, folders)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	proof, err := Read(name, file, folders...)
	if err != nil {
		return nil, err
	}
	return proof.Check(ctx)
}

func open(name string, folders []fs.FS) (fs.File, error) {
	for _, folder := range folders {
		if file, err := folder.Open(name); !errors.Is(err, fs.ErrNotExist) {
			return file, err
		}
	}
	return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
}
