package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sync/errgroup"

	"example.com/forgetful/cmd/forgetful/internal/atomicfile"
	"example.com/forgetful/cmd/forgetful/internal/figures"
	"example.com/forgetful/cmd/forgetful/internal/page"
	"example.com/forgetful/proofs"
	"example.com/forgetful/proofs/result"
	"example.com/forgetful/theory"
)

type reportCmd struct {
	Reg regularizers `placeholder:"R" help:"Report on the theorem for this regularizer; repeat for several. ${reg} The default is every claim, with the four built-in regularizers."`
	Out string       `required:"" placeholder:"DIR" help:"Write index.html, results.json and each figure's SVG and CSV here. The folder is made if need be."`
}

const (
	pageFile    = "index.html"
	resultsFile = "results.json"
)

// reportFiles lists every name that a report may write. The page is last, so it appears only when the rest is there.
func reportFiles() (names []string) {
	for _, name := range figures.Names() {
		names = append(names, name+".svg", name+".csv")
	}
	return append(names, resultsFile, pageFile)
}

func (c *reportCmd) Run(s *session) error {
	request, err := selection{Reg: c.Reg}.request(s)
	if err != nil {
		return err
	}
	if err := c.checkOut(); err != nil {
		return err
	}
	results, drawn, err := computeReport(s, request)
	if err != nil {
		return err
	}
	files := map[string][]byte{}
	for _, f := range drawn {
		if !f.Empty() {
			files[f.Name+".svg"], files[f.Name+".csv"] = f.SVG(figures.Wide), f.CSV()
		}
	}
	if files[resultsFile], err = result.Encode(results); err != nil {
		return err
	}
	if files[pageFile], err = page.Render(request.Subjects, results, drawn); err != nil {
		return err
	}
	if err := s.ctx.Err(); err != nil {
		return err
	}
	if err := c.write(s, files); err != nil {
		return err
	}
	s.status = result.StatusOf(results, true)
	return s.print(false, nil, "Wrote "+filepath.Join(c.Out, pageFile)+tally(results, true))
}

func computeReport(s *session, request proofs.Request) ([]proofs.Result, []*figures.Figure, error) {
	var results []proofs.Result
	var drawn []*figures.Figure
	var regs []*theory.Regularizer
	for _, subject := range request.Subjects {
		regs = append(regs, subject.Regularizer)
	}
	if regs == nil {
		regs = theory.Builtins()
	}
	both, ctx := errgroup.WithContext(s.ctx)
	both.Go(func() (err error) {
		results, err = proofs.Verify(ctx, request)
		return err
	})
	both.Go(func() (err error) {
		drawn, err = figures.All(ctx, regs)
		return err
	})
	err := both.Wait()
	return results, drawn, err
}

// checkOut makes no folder, so that a run that fails or is stopped leaves nothing behind.
func (c *reportCmd) checkOut() error {
	if c.Out == "" {
		return errors.New("--out needs a folder")
	}
	missing := ""
	for dir := filepath.Clean(c.Out); dir != missing; missing, dir = dir, filepath.Dir(dir) {
		if _, err := os.Lstat(dir); err == nil {
			break
		} else if !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("cannot write %s: %w", c.Out, errors.Unwrap(err))
		}
	}
	if missing != "" { // the outermost folder to be made
		return atomicfile.Check(missing)
	}
	for _, name := range reportFiles() {
		if err := atomicfile.Check(filepath.Join(c.Out, name)); err != nil {
			return err
		}
	}
	return nil
}

// write deletes nothing. It names the figures of an earlier report that this one has nothing to replace with.
func (c *reportCmd) write(s *session, contents map[string][]byte) error {
	if err := os.MkdirAll(filepath.Clean(c.Out), 0o777); err != nil {
		return err
	}
	var files []atomicfile.File
	var earlier []string
	for _, name := range reportFiles() {
		path := filepath.Join(c.Out, name)
		if data, ok := contents[name]; ok {
			files = append(files, atomicfile.File{Path: path, Data: data})
		} else if _, err := os.Lstat(path); err == nil {
			earlier = append(earlier, name)
		}
	}
	if err := atomicfile.WriteAll(files...); err != nil {
		return err
	}
	if len(earlier) > 0 {
		s.note("kept in %s, but no part of this report: %s", c.Out, strings.Join(earlier, ", "))
	}
	return nil
}
