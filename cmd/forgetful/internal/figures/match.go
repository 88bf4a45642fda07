package figures

import (
	"context"
	"fmt"
	"strings"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/interval"
)

// OfMatch plays a match, and draws its gap and, for a 2×2 game, its orbit. Unless certified, it plays in plain
// float64 and says so on each panel.
func OfMatch(ctx context.Context, m dynamics.Match, opt dynamics.Options, certified bool) (*Figure, error) {
	run, kind := named{learnerName(m.X), newTrace(opt.Rounds, false)}, "certified"
	var err error
	if certified {
		err = record(run.trace, m.Bounds(ctx, opt), sampleOf)
	} else {
		kind, err = "uncertified, float64", record(run.trace, m.Float(ctx, opt), func(row dynamics.Row[float64]) sample {
			return sample{row.T, interval.Point(row.X[0]), interval.Point(row.Y[0]), interval.Point(row.Gap)}
		})
	}
	if err != nil {
		return nil, err
	}
	if other := learnerName(m.Y); other != run.name {
		run.name += " against " + other
	}
	f := &Figure{legend: []key{{series(0), run.name}}}
	rows, cols := m.Game.Size()
	if rows == 2 && cols == 2 { // only then are x[1] and y[1] the whole of the strategies
		orbit := orbitPanel("Orbit ("+kind+")", []named{run})
		orbit.add(dot, run.orbit.last.strategies())
		f.panels, f.legend = append(f.panels, orbit), append(f.legend, key{dot, "last round"})
	}
	f.panels = append(f.panels, gapPanel(fmt.Sprintf("Gap in a %d×%d game (%s)", rows, cols, kind), []named{run}))
	return f, nil
}

func learnerName(learner dynamics.Learner) string {
	rule, ok := learner.(dynamics.Rule)
	if !ok {
		return "a custom learner"
	}
	return strings.ToUpper(rule.Algorithm.String()) + " with " + oneLine(rule.Regularizer.String())
}
