package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"example.com/forgetful/cmd/forgetful/internal/atomicfile"
	"example.com/forgetful/cmd/forgetful/internal/figures"
	"example.com/forgetful/dynamics"
)

type plotFlag struct {
	Plot *string `placeholder:"FILE" help:"Also draw the gap of every round, and the orbit of a 2×2 game, in this .svg or .png file."`
}

var plotFormats = map[string]func(*figures.Figure) []byte{
	".svg": func(f *figures.Figure) []byte { return f.SVG(figures.Wide) },
	".png": (*figures.Figure).PNG,
}

func (p plotFlag) encoder() func(*figures.Figure) []byte {
	return plotFormats[strings.ToLower(filepath.Ext(*p.Plot))]
}

func (p plotFlag) checkPlot() error {
	switch {
	case p.Plot == nil:
		return nil
	case p.encoder() == nil:
		return fmt.Errorf("--plot: %q must end in .svg or .png", *p.Plot)
	}
	return atomicfile.Check(*p.Plot)
}

// savePlot plays the match again, because the rows that were printed may have skipped its spikes.
func (p plotFlag) savePlot(ctx context.Context, s *session, match dynamics.Match, rounds int64, float bool) error {
	if p.Plot == nil {
		return nil
	}
	bar := s.progress(rounds, "rounds plotted")
	figure, err := figures.OfMatch(ctx, match, dynamics.Options{Rounds: rounds, Progress: bar.set}, !float)
	bar.clear()
	if err != nil {
		return fmt.Errorf("--plot: %w", err)
	}
	return atomicfile.Write(*p.Plot, p.encoder()(figure))
}

// quickPlot is how long a plot may hold up a pipeline whose reader has gone.
const quickPlot = time.Second

// savePlotIfQuick follows a closed pipe. Whoever looks at the head of a short run still wants its plot, but a long run must stop.
func (p plotFlag) savePlotIfQuick(s *session, match dynamics.Match, rounds int64, float bool) error {
	ctx, cancel := context.WithTimeout(s.ctx, quickPlot)
	defer cancel()
	err := p.savePlot(ctx, s, match, rounds, float)
	if errors.Is(err, context.DeadlineExceeded) {
		s.note("the output was closed, so %s is not drawn; for the plot alone, use --last", *p.Plot)
		return nil
	}
	return err
}
