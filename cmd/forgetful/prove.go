package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/forgetful/cmd/forgetful/internal/atomicfile"
	"example.com/forgetful/proofs"
	"example.com/forgetful/proofs/catalogue"
	"example.com/forgetful/proofs/result"
	"example.com/forgetful/prover"
	"example.com/forgetful/theory"
)

type proveCmd struct {
	Files []string `arg:"" optional:"" name:"file" help:"A proof. It may import files beside it, and the project's own."`
	Coq   string   `placeholder:"OUT.v" help:"Also write the proofs as one file for coqc, if every step holds."`
	output
}

func (c *proveCmd) Run(s *session) error {
	if err := c.checkTargets(); err != nil {
		return err
	}
	files, err := c.load(s)
	if err != nil {
		return err
	}
	var results []proofs.Result
	for _, claims := range c.claims(files) {
		found, err := proofs.Verify(s.ctx, proofs.Request{Claims: claims})
		if err != nil {
			return err
		}
		results = append(results, found...)
	}
	s.status = result.StatusOf(results, true)
	if err := c.export(s, files); err != nil {
		return err
	}
	return c.write(s, results, theoremTable)
}

// claims lists the theorems of each file. A name that several files have gets its file in front, as in a.proof:main.
func (c *proveCmd) claims(files []*prover.Checked) (byFile [][]*proofs.Claim) {
	uses := map[string]int{}
	for _, file := range files {
		claims := proofs.Theorems(file)
		for _, claim := range claims {
			uses[claim.Name]++
		}
		byFile = append(byFile, claims)
	}
	for i, path := range c.Files { // the project's own files share no name
		for _, claim := range byFile[i] {
			if uses[claim.Name] > 1 {
				claim.Name = path + ":" + claim.Name
			}
		}
	}
	return byFile
}

func (c *proveCmd) checkTargets() error {
	for _, target := range []string{c.Coq, c.Out} {
		if slices.ContainsFunc(c.Files, func(file string) bool { return sameFile(file, target) }) || filepath.Ext(target) == ".proof" {
			return fmt.Errorf("%s is a proof, and would be overwritten", target)
		}
	}
	if c.Coq != "" {
		if err := atomicfile.Check(c.Coq); err != nil {
			return err
		}
	}
	return c.check()
}

func (c *proveCmd) load(s *session) (files []*prover.Checked, _ error) {
	own, folders := catalogue.ProofFiles()
	if len(c.Files) == 0 {
		for _, name := range own {
			file, err := prover.Load(s.ctx, name, folders...)
			if err != nil {
				return nil, err
			}
			files = append(files, file)
		}
	}
	for _, path := range c.Files {
		file, err := checkFile(s, path, folders)
		if err != nil {
			return nil, err
		}
		if len(file.Theorems()) == 0 {
			return nil, fmt.Errorf("%s has no theorem, lemma or phase", path)
		}
		files = append(files, file)
	}
	return files, nil
}

func checkFile(s *session, path string, folders []fs.FS) (*prover.Checked, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	proof, err := prover.Read(path, file, slices.Concat([]fs.FS{beside{filepath.Dir(path), folders, s}}, folders)...)
	if err != nil {
		return nil, err
	}
	return proof.Check(s.ctx)
}

// beside is the folder of a user's proof. An edited copy there changes what the project's own files mean, so it says
// when one is read.
type beside struct {
	dir     string
	own     []fs.FS
	session *session
}

func (b beside) Open(name string) (fs.File, error) {
	folder := os.DirFS(b.dir)
	for _, own := range b.own {
		original, errOwn := fs.ReadFile(own, name)
		info, err := fs.Stat(folder, name)
		if errOwn != nil || err != nil {
			continue
		}
		if info.Size() == int64(len(original)) {
			if text, err := fs.ReadFile(folder, name); err == nil && bytes.Equal(text, original) {
				continue
			}
		}
		b.session.note("importing %s, which differs from the project's own", filepath.Join(b.dir, name))
	}
	return folder.Open(name)
}

func (c *proveCmd) export(s *session, files []*prover.Checked) error {
	if c.Coq == "" {
		return nil
	}
	if s.status != result.AsExpected {
		s.note("%s is not written, since a step fails", c.Coq)
		return nil
	}
	var text bytes.Buffer
	if err := prover.WriteCoq(&text, files...); err != nil {
		return err
	}
	return atomicfile.Write(c.Coq, text.Bytes())
}

// theoremTable gives each step that fails once, below the theorems that rest on it.
func theoremTable(results []proofs.Result) string {
	var rows [][3]string
	var failures []string
	for _, r := range results {
		rows = append(rows, [3]string{r.Claim, r.Verdict.String(), r.Statement})
		if r.Verdict != theory.Proved && !slices.Contains(failures, r.Reason) {
			failures = append(failures, r.Reason)
		}
	}
	if len(failures) > 0 {
		return wrapped(rows) + "\n" + strings.Join(failures, "\n") + "\n"
	}
	return wrapped(rows) + "\nThe kernel accepts every step. --long lists the hypotheses of each theorem.\n"
}
