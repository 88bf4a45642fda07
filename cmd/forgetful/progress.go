package main

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progress is a bar on standard error. It shows nothing unless that is a terminal, so a failure to draw is ignored.
type progress struct{ bar *progressbar.ProgressBar }

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// progress takes a total of −1 for work of unknown length.
func (s *session) progress(total int64, unit string) progress {
	if !isTerminal(s.err) || total == 0 {
		return progress{}
	}
	return progress{progressbar.NewOptions64(total, progressbar.OptionSetWriter(s.err), progressbar.OptionSetDescription(unit),
		progressbar.OptionShowCount(), progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())}
}

func (p progress) add(n int64) {
	if p.bar != nil {
		_ = p.bar.Add64(n)
	}
}

func (p progress) set(n int64) {
	if p.bar != nil {
		_ = p.bar.Set64(n)
	}
}

// erase makes room for a note. The bar comes back when it is next set.
func (p progress) erase() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}

func (p progress) clear() {
	if p.bar != nil {
		_ = p.bar.Finish()
	}
}
