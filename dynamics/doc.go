// Package dynamics plays learners against each other on matrix games.
//
// Make a [Match] from a game and two learners, such as [OMWU], [OGDA], any other [Rule] or a [Learner] of your own,
// and range over its rounds:
//
//	match := dynamics.SelfPlay(game, dynamics.OMWU(dynamics.Constant(eta)))
//	for row, err := range match.Certified(ctx, 6, dynamics.Options{Rounds: 5000, Every: 1000}) {
//		…
//	}
//
// [Match.Certified] encloses each value to a number of digits, and [Match.Bounds] in float64 intervals.
// [Match.Exact] gives fractions, and [Match.Float] plain float64 with no guarantee.
//
// Rounds start at t = 1. The x-player sees the loss Ayᵗ and the y-player −Aᵀxᵗ.
//
// Package [example.com/forgetful/dynamics/lap] follows runs that are too long to step.
package dynamics
