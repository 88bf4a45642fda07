package figures

import (
	"context"
	"math/big"
	"slices"

	"gonum.org/v1/plot/vg/draw"

	"example.com/forgetful/assumptions"
	"example.com/forgetful/dynamics"
	"example.com/forgetful/dynamics/lap"
	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	"example.com/forgetful/proofs/theorem"
	"example.com/forgetful/theory"
)

var sweepDeltas = []string{"1e-2", "1e-4", "1e-6", "1e-8", "1e-10", "1e-15", "1e-20", "1e-30", "1e-40", "1e-50", "1e-60", "1e-70", "1e-80", "1e-90", "1e-100"}

// sweepRow is the first lap at one δ. The bounds are undefined where their theorems do not apply.
type sweepRow struct {
	delta       string
	t2, peak    interval.Float
	t2Bound, c2 interval.Float // the talk's
	provedGap   interval.Float // the sharper theorem's, with this δ as its corner
}

// sweep certifies a lap at each δ until one fails. Its error says why it stopped early.
func sweep(ctx context.Context, reg *theory.Regularizer) (rows []sweepRow, _ error) {
	subject, eta := proofs.NewSubject(reg), proofs.MustNumber(talkEta)
	assumed := subject.Assumptions(assumptions.Constants{})
	for _, text := range sweepDeltas {
		delta := proofs.MustNumber(text)
		stages, err := lap.First(ctx, lap.OFTRL(reg, delta.Rat, eta.Rat))
		if err != nil {
			return rows, err
		}
		row := sweepRow{text, stages.T2, stages.PeakGap, interval.Undefined(), interval.Undefined(), interval.Undefined()}
		if assumed.InRegime(delta, eta).Holds() == interval.Yes {
			report := assumed.Report()
			row.t2Bound, row.c2 = report.TrueC1.Float(), interval.FloatOf(report.C2)
			for _, factor := range []*big.Rat{big.NewRat(3, 1), eta.Rat, report.L, delta.Rat} {
				row.t2Bound = row.t2Bound.Div(interval.FloatOf(factor))
			}
		}
		if gap := theorem.ProvedGap(subject, delta, eta); gap.Present() {
			row.provedGap = interval.FloatOf(gap.Rat)
		}
		rows = append(rows, row)
	}
	return rows, nil
}

func smallDelta(ctx context.Context, f *Figure, regs []*theory.Regularizer) {
	f.Title = "Into the theorem's regime"
	f.Caption = "The first lap of OFTRL at η = " + talkEta + ", certified by leaping over rounds far too many to play. " +
		"Thin lines are proved lower bounds. For T2 that is the talk's c₁/(3ηLδ), drawn only in its regime, which δ = " + talkDelta + " is outside. " +
		"The middle panel multiplies T2 and its bound by δ, to tell them apart. For the peak before Texit it is the sharper theorem's gap. " +
		"The talk's own gap, c₂, is below 1e-5, and is in the CSV."
	f.table = [][]string{{
		"series", "delta", "T2_lo", "T2_hi", "peak_gap_lo", "peak_gap_hi", "T2_bound_lo", "T2_bound_hi", "c2_lo", "c2_hi", "proved_gap_lo", "proved_gap_hi",
	}}
	panels := []panel{{title: "End of Stage II"}, {title: "The same, times δ"}, {title: "Height of the rebound"}}
	for _, reg := range regs {
		name := learnerName(dynamics.Rule{Algorithm: dynamics.OFTRL, Regularizer: reg})
		rows, err := sweep(ctx, reg)
		if len(rows) == 0 {
			f.note("%s is left out: %v.", name, err)
			continue
		}
		last := rows[len(rows)-1]
		if err != nil {
			f.note("%s stops at δ = %s: %v.", name, last.delta, err)
		} else if !last.t2Bound.Defined() {
			f.note("%s has no bound on T2: none of these instances is in the talk's regime.", name)
		}
		f.Commands = append(f.Commands, stagesCommand(reg, last.delta))
		f.addSweep(panels, name, rows)
	}
	if f.legend == nil {
		return
	}
	for i, label := range []string{"T2", "δ·T2", "peak gap before Texit"} {
		deltas, values := panels[i].values()
		panels[i].x, panels[i].y = logAxis("δ", append(deltas, 1)), logAxis(label, values)
		panels[i].x.reversed = true
	}
	_, gaps := panels[2].values()
	panels[2].y = linearAxis(panels[2].y.label, slices.Min(gaps), max(slices.Max(gaps), 0.5))
	f.panels, f.legend = panels, append(f.legend, key{style{line: draw.LineStyle{Color: grey, Width: boundWidth}}, "thin: the proved bound"})
}

const boundWidth = 0.8

var shapes = []draw.GlyphDrawer{draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}, draw.RingGlyph{}}

// addSweep adds one regularizer to the three panels, the legend and the table.
func (f *Figure) addSweep(panels []panel, name string, rows []sweepRow) {
	look, thin := series(len(f.legend)).with(shapes[len(f.legend)%len(shapes)], 2.4), series(len(f.legend))
	thin.line.Width = boundWidth
	var observed, bounds [3][]point
	for _, row := range rows {
		delta := interval.FloatOf(interval.MustParse(row.delta))
		add := func(curves *[3][]point, time, gap interval.Float) {
			for i, v := range []interval.Float{time, time.Mul(delta), gap} {
				if v.Defined() {
					curves[i] = append(curves[i], point{delta.Center(), v.Center()})
				}
			}
		}
		add(&observed, row.t2, row.peak)
		add(&bounds, row.t2Bound, row.provedGap)
		f.table = append(f.table, append([]string{name, row.delta}, cells(row.t2, row.peak, row.t2Bound, row.c2, row.provedGap)...))
	}
	for i := range panels {
		panels[i].add(thin, bounds[i]...)
		panels[i].add(look, observed[i]...)
	}
	f.legend = append(f.legend, key{look, name})
}
