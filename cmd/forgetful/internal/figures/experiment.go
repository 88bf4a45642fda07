package figures

import (
	"context"
	"fmt"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/internal/shell"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// The parameters of the talk's figures.
const (
	talkDelta = "0.01"
	talkEta   = "0.1"
)

// outsideRegime holds for any regularizer: c₁ ≤ 1/20, and Assumption 2 forces δ′ < c₁²/60.
const outsideRegime = " δ = " + talkDelta + " is far outside the theorem's regime, so this illustrates the theorem and checks nothing about it."

// experiment is a match on A_δ. The run and its command line are both made from it, so they cannot disagree.
type experiment struct {
	name       string
	x, y       dynamics.Rule // their steps come from eta
	delta, eta string
	rounds     int64
}

func omwu() dynamics.Rule { return dynamics.OMWU(dynamics.Step{}) }
func ogda() dynamics.Rule { return dynamics.OGDA(dynamics.Step{}) }

func (e experiment) match() dynamics.Match {
	step, err := dynamics.ParseStep(e.eta)
	if err != nil {
		panic(err) // eta is a literal
	}
	e.x.Step, e.y.Step = step, step
	return dynamics.Match{Game: theory.HardGame(interval.MustParse(e.delta)), X: e.x, Y: e.y}
}

func (e experiment) command() string {
	learners := fmt.Sprintf("--algo %v --reg %s", e.x.Algorithm, shell.Quote(e.x.Regularizer.String()))
	if learnerName(e.y) != learnerName(e.x) {
		learners += fmt.Sprintf(" --y-algo %v --y-reg %s", e.y.Algorithm, shell.Quote(e.y.Regularizer.String()))
	}
	return fmt.Sprintf("forgetful run %s --delta %s --eta %s --rounds %d", learners, e.delta, e.eta, e.rounds)
}

func (e experiment) equilibrium() point {
	x, y := theory.Equilibrium(interval.MustParse(e.delta))
	return point{interval.FloatOf(x).Center(), interval.FloatOf(y).Center()}
}

func stagesCommand(reg *theory.Regularizer, delta string) string {
	return fmt.Sprintf("forgetful stages --reg %s --delta %s --eta %s", shell.Quote(reg.String()), delta, talkEta)
}

// compare draws the orbits and the gaps of the experiments. One that cannot be certified is left out, with a note.
func (f *Figure) compare(ctx context.Context, logTime bool, experiments ...experiment) {
	var traces []named
	var equilibria []point
	for _, e := range experiments {
		t := newTrace(e.rounds, logTime)
		if err := record(t, e.match().Bounds(ctx, dynamics.Options{Rounds: e.rounds}), sampleOf); err != nil {
			f.note("%s is left out: %v.", e.name, err)
			continue
		}
		traces, equilibria = append(traces, named{e.name, t}), append(equilibria, e.equilibrium())
		f.Commands = append(f.Commands, e.command())
	}
	if traces == nil {
		return
	}
	orbits := orbitPanel("Orbit", traces)
	orbits.add(equilibrium, equilibria...)
	f.addTraces(traces)
	f.panels, f.legend = []panel{orbits, gapPanel("Gap", traces)}, append(f.legend, key{equilibrium, "equilibrium"})
}
