// Package leap encloses two built-in learners on any 2×2 game over any number of rounds, up to 10¹¹⁰ and beyond, by
// crossing many rounds in one move. It needs constant steps.
//
// Make a [Run] with [New]. [Run.At], [Run.Max] and [Run.Min] answer for a round or a range, and [Run.Blocks] walks
// one. A [Round] is [Numbered], or named from the end of a [Leg]. If an answer is too wide, ask again in [Run.Refine]:
//
//	err := run.Refine(func(run *leap.Run) error {
//		peak, err := run.Max(ctx, leap.Gap, leap.Numbered(from), leap.Numbered(until))
//		if holds = peak.LessEq(bound); err == nil && holds == interval.Unknown {
//			return dynamics.ErrTooWide // try a finer run
//		}
//		return err
//	})
//
// # How it works
//
// With two actions, each of FTRL, OFTRL, OMD and OOMD is the one recursion in player.go. The true trajectory is kept in
// a few cells of states (cell.go), which move in four ways. The argument for each is written above its code.
//
//   - A step takes one round, and a leap takes many, to third order where F is smooth (move.go, survey.go).
//   - A slide takes each trajectory to its own first round past a level (gate.go). It trades a long cell for an
//     uncertain clock, so that the cell can enter a sharp turn.
//   - A trap holds for all later rounds of an inward spiral (trap.go).
//
// walk.go makes the moves, and pace.go, split.go, excess.go and settle.go choose them. A bad choice costs time or width.
// The few parts of those files that soundness rests on say so; in settle.go, boxedIn and barredBy prove that a leg never ends.
package leap
