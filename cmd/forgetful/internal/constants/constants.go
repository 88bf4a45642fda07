// Package constants reads a regularizer's constants out of results, for the table and for the page.
package constants

import (
	"example.com/forgetful/internal/decimal"
	"example.com/forgetful/proofs"
	"example.com/forgetful/proofs/theorem"
)

// Constant is a figure of the results, under the name that a reader knows.
type Constant struct{ figure, Label string }

// The three gaps, and the δ that each is for.
var (
	TalkGap    = Constant{"c2", "gap the talk proves, c₂"}
	SharpGap   = Constant{theorem.SharpGapFigure, "gap proved here"}
	RealGap    = Constant{theorem.CornerPeakFigure, "real peak before Texit"}
	TalkDelta  = Constant{"delta_max", "the talk's largest δ, δ′"}
	SharpDelta = Constant{theorem.SharpDeltaFigure, "largest δ here"}
)

// All has the three gaps first.
func All() []Constant {
	return []Constant{TalkGap, SharpGap, RealGap, TalkDelta, SharpDelta, {"L", "L"}, {"c1", "c₁"}, {"c3", "c₃"}}
}

// Label is the name under which a reader knows a figure.
func Label(f proofs.Figure) string {
	for _, c := range append(All(), Constant{theorem.PeakFigure, "peak before Texit"}) {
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
	for _, r := range results {
		for _, f := range r.Figures {
			switch {
			case r.Regularizer != regularizer || f.Name != c.figure:
			case f.Value.Lo == f.Value.Hi && len(f.Value.Lo) <= longestExact:
				return f.Value.Lo
			default:
				return "≈ " + decimal.Brief(f.Value)
			}
		}
	}
	return ""
}
