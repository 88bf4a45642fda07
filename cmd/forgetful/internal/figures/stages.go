package figures

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/internal/decimal"
	"example.com/forgetful/theory"
)

// playedLap is a short run, kept whole, with the rounds that divide it.
type playedLap struct {
	rounds           []sample
	t1, t2, t3, exit sample // t3 has the largest gap of Stage III
}

// playLap sets the experiment's horizon from its first lap, and plays it.
func playLap(ctx context.Context, e *experiment) (l playedLap, _ error) {
	stages, err := e.firstLap(ctx)
	if err != nil {
		return l, err
	}
	if stages.T1.Width()+stages.T2.Width()+stages.Texit.Width() > 0 {
		return l, errors.New("the stage times are not known to the round")
	}
	e.rounds = pastLap(stages)
	for row, err := range e.match().Bounds(ctx, dynamics.Options{Rounds: e.rounds}) {
		if err != nil {
			return l, err
		}
		l.rounds = append(l.rounds, sampleOf(row))
	}
	l.t1, l.t2, l.exit = l.rounds[int(stages.T1.Lo)-1], l.rounds[int(stages.T2.Lo)-1], l.rounds[int(stages.Texit.Lo)-1]
	l.t3 = slices.MaxFunc(l.rounds[l.t2.t-1:l.exit.t-1], func(a, b sample) int { return cmp.Compare(a.gap.Lo, b.gap.Lo) })
	return l, nil
}

// traces has one for each stage. Neighbours share a round, so that the line is unbroken.
func (l playedLap) traces() (traces []named) {
	ends := []int64{1, l.t1.t, l.t2.t, l.t3.t, int64(len(l.rounds))}
	for i, name := range []string{"Stage I", "Stage II", "Stage III", "afterwards"} {
		t := newTrace(int64(len(l.rounds)), false)
		for _, s := range l.rounds[ends[i]-1 : ends[i+1]] {
			t.add(s)
		}
		traces = append(traces, named{name, t})
	}
	return traces
}

func threeStages(ctx context.Context, f *Figure, _ []*theory.Regularizer) {
	f.Title = "The three stages of OMWU"
	e := experiment{x: omwu(), y: omwu(), delta: talkDelta, eta: talkEta}
	l, err := playLap(ctx, &e)
	if err != nil {
		f.note("This figure is left out: %v.", err)
		return
	}
	peak := decimal.Brief(l.t3.gap.Enclosure(6))
	f.Caption = fmt.Sprintf("At δ = %s and η = %s, x[1] passes its equilibrium value at T1 = %d, and y[1] at T2 = %d. "+
		"The gap is then small, but the losses stored since T1 hold x[1] near 1 while y[1] climbs into the bad region, where the gap is at least y[1] − ½. "+
		"The gap rebounds to %s. The proof's T3 = T2 + M has no meaning here, because M ≤ 0 at this δ; "+
		"the T3 marked is the round of that rebound, %d. x[1] is back below its equilibrium value at round %d, and the last spike comes from its fall.%s",
		e.delta, e.eta, l.t1.t, l.t2.t, peak, l.t3.t, l.exit.t, outsideRegime)
	f.Commands = []string{stagesCommand(e.x.Regularizer, e.delta), e.command()}

	traces, star := l.traces(), e.equilibrium()
	// The bad region is a strip only δ wide, so a second panel magnifies it.
	whole, edge := orbitPanel(fmt.Sprintf("Orbit at δ = %s, η = %s", e.delta, e.eta), traces), orbitPanel("Its right edge, magnified", traces)
	edge.x.lo = 1 - 2.5*(1-star.x)
	for _, p := range []*panel{&whole, &edge} {
		p.region = []point{{star.x, 0.5}, {1, 0.5}, {1, 1}, {star.x, 1}}
		p.add(equilibrium, star)
	}
	whole.mark(l.rounds[0].strategies(), "start", left)
	edge.mark(l.t1.strategies(), "T1", upperLeft)
	edge.mark(l.t2.strategies(), "T2", lowerLeft)
	edge.mark(l.t3.strategies(), "T3", lowerLeft)

	gap := gapPanel("Gap", traces)
	gap.y = linearAxis(gapLabel, -0.02, 0.5) // with room for a label at 0
	gap.mark(l.t1.gapAtRound(), fmt.Sprint("T1 = ", l.t1.t), upperRight)
	gap.mark(l.t2.gapAtRound(), fmt.Sprint("T2 = ", l.t2.t), right)
	gap.mark(l.t3.gapAtRound(), fmt.Sprintf("T3 = %d, gap %s", l.t3.t, peak), upperLeft)

	f.addTraces(traces)
	f.panels, f.legend = []panel{whole, edge, gap}, append(f.legend, key{equilibrium, "equilibrium"}, key{shaded, "bad region"})
}
