package prover

import (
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
	s, err := script.Read(name, source, func(name string) (io.ReadCloser, error) {
		for _, folder := range folders {
			if file, err := folder.Open(name); !errors.Is(err, fs.ErrNotExist) {
				return file, err
			}
		}
		return nil, fs.ErrNotExist
	})
	if err != nil {
		return nil, err
	}
	return &Proof{s}, nil
}

// Statements lists what the proof assumes and what it claims, its recursion and its invariants included.
func (p *Proof) Statements() (all []Statement) {
	if p.script == nil {
		return nil
	}
	for _, f := range p.script.Facts {
		all = append(all, Statement{p.script, f})
	}
	return all
}
