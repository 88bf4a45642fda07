package figures

import (
	"fmt"
	"iter"
	"slices"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/interval"
)

const (
	roundLabel = "round"
	gapLabel   = "duality gap"
)

func sampleOf(row dynamics.Row[interval.Float]) sample {
	return sample{row.T, row.X[0], row.Y[0], row.Gap}
}

// record adds every round of a run to the trace.
func record[T any](t *trace, rows iter.Seq2[dynamics.Row[T], error], convert func(dynamics.Row[T]) sample) error {
	for row, err := range rows {
		if err != nil {
			return err
		}
		t.add(convert(row))
	}
	return nil
}

// named is a trace with its name in the legend and the CSV. The name starts with a word of ours, never with a
// user's formula, which a spreadsheet would run.
type named struct {
	name string
	*trace
}

// addTraces lists the traces in the legend and the table.
func (f *Figure) addTraces(traces []named) {
	f.table = [][]string{{"series", "t", "x1_lo", "x1_hi", "y1_lo", "y1_hi", "gap_lo", "gap_hi"}}
	for i, t := range traces {
		f.legend = append(f.legend, key{series(i), t.name})
		for _, s := range t.samples() {
			f.table = append(f.table, append([]string{t.name, fmt.Sprint(s.t)}, cells(s.x, s.y, s.gap)...))
		}
	}
}

func (s sample) strategies() point { return point{s.x.Center(), s.y.Center()} }

// gapAtRound gives 0 for a gap that is not known to within a factor of 2, as its midpoint would mislead on a log axis.
func (s sample) gapAtRound() point {
	if s.gap.Hi > 2*s.gap.Lo {
		return point{float64(s.t), 0}
	}
	return point{float64(s.t), s.gap.Center()}
}

func (p *panel) addSamples(look style, samples []sample, at func(sample) point) {
	points := make([]point, len(samples))
	for i, s := range samples {
		points[i] = at(s)
	}
	if len(points) == 1 { // a line through one point would not show
		look = look.with(dot.glyph.Shape, dot.glyph.Radius)
	}
	p.add(look, points...)
}

func orbitPanel(title string, traces []named) panel {
	p := panel{title: title, x: linearAxis("x[1]", 0, 1), y: linearAxis("y[1]", 0, 1)}
	for i, t := range traces {
		for _, stroke := range t.orbit.strokes() {
			p.addSamples(series(i), stroke, sample.strategies)
		}
	}
	return p
}

func gapPanel(title string, traces []named) panel {
	p := panel{title: title}
	for i, t := range traces {
		p.addSamples(series(i), t.gaps.samples(), sample.gapAtRound)
	}
	rounds, gaps := p.values()
	p.x, p.y = linearAxis(roundLabel, 0, slices.Max(rounds)), logAxis(gapLabel, gaps)
	if p.x.whole = true; traces[0].gaps.logTime {
		p.x = logAxis(roundLabel, rounds)
	}
	return p
}
