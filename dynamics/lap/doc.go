// Package lap certifies the stages of learners on the hard game A_δ, where one lap can last 10¹⁰⁴ rounds.
//
// [First] gives the stage times and the peak gap of any [Pair], and [Laps] the laps that follow:
//
//	stages, err := lap.First(ctx, lap.OFTRL(reg, delta, eta))
//
// For a claim about the rounds of a stage, make a [Lap] with [New] and ask its [Leg]. "y ≤ bound from T1 to T1 + n" is
//
//	err := lap.New(pair, 0).Refine(func(l *lap.Lap) error {
//		stage, err := l.Leg(ctx, lap.StageII)
//		if err != nil {
//			return err
//		}
//		t1 := stage.Start()
//		if holds = stage.Max(lap.Y, t1, t1.Plus(n)).LessEq(bound); holds == interval.Unknown {
//			return dynamics.ErrTooWide // try a finer lap
//		}
//		return nil
//	})
//
// [Lap.Run] reaches any other round.
//
// Here eᵗ is a player's first loss minus its second, Eᵗ = e¹ + … + eᵗ, and the probability of the first action is
// F(ηaᵗ). For OFTRL, aᵗ = Eᵗ⁻¹ + eᵗ⁻¹.
package lap
