package summary

import (
	"slices"

	"example.com/forgetful/internal/decimal"
	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	"example.com/forgetful/proofs/theorem"
)

// Constant is a figure of the results, under the name that a reader knows.
type Constant struct{ figure, Label string }

// The three gaps, and the δ that each is for.
var (
	TalkGap    = Constant{"c2", "talk's gap c₂"}
	SharpGap   = Constant{theorem.SharpGapFigure, "proved gap"}
	RealGap    = Constant{theorem.CornerPeakFigure, "real peak before Texit"}
	talkDelta  = Constant{"delta_max", "talk's δ′"}
	sharpDelta = Constant{theorem.SharpDeltaFigure, "up to δ"}
)

// Constants has the three gaps side by side.
func Constants() []Constant {
	return []Constant{talkDelta, TalkGap, SharpGap, RealGap, sharpDelta, {"L", "L"}, {"c1", "c₁"}, {"c3", "c₃"}}
}

// Label is the name under which a reader knows a figure.
func Label(f proofs.Figure) string {
	for _, c := range append(Constants(), Constant{theorem.PeakFigure, "peak before Texit"}) {
		if c.figure == f.Name {
			return c.Label
		}
	}
	return f.Name
}

// longestExact is the longest decimal that is shown in full. The proof is for exactly that value.
const longestExact = 9

// Of is the value for a regularizer, or empty if the results have none.
func (c Constant) Of(results []proofs.Result, regularizer string) string {
	values := c.values(results, regularizer)
	switch {
	case len(values) == 0:
		return ""
	case values[0].Lo == values[0].Hi && len(values[0].Lo) <= longestExact:
		return values[0].Lo
	}
	return "≈ " + decimal.Brief(values[0])
}

func (c Constant) values(results []proofs.Result, regularizers ...string) (values []interval.Enclosure) {
	for _, r := range results {
		for _, f := range r.Figures {
			if f.Name == c.figure && slices.Contains(regularizers, r.Regularizer) {
				values = append(values, f.Value)
			}
		}
	}
	return values
}
