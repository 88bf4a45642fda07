package proofs

import "example.com/forgetful/assumptions"

// Conjecture is a claim of your own about the first lap of OFTRL on A_δ, for any regularizer. Cases are drawn from
// 0.03 ≤ δ ≤ ½ and 0.2 ≤ η ≤ 2, unless the request pins δ or η. The check may be run again at a higher precision.
func Conjecture(name, statement string, check func(*Trajectory) Comparison) *Claim {
	if check == nil {
		return Property[*Trajectory](name, statement, shortLaps, nil)
	}
	return Property(name, statement, shortLaps, func(shared *Trajectory) Comparison {
		own := *shared // so that one conjecture cannot change the fields that another reads
		return check(&own)
	})
}

var shortLaps = &Space[*Trajectory]{
	Name:           "short-lap",
	Description:    "0.03 ≤ δ ≤ 0.5 and 0.2 ≤ η ≤ 2",
	PerRegularizer: true,
	Samples:        100,
	Draw: func(s *Source) *Trajectory {
		subject := s.Subject()
		delta := s.Number(keyDelta, Uniform(MustNumber("0.03"), MustNumber("0.5")).Open())
		eta := s.Number(keyEta, Uniform(MustNumber("0.2"), MustNumber("2")).Open())
		given := s.Number(keyL, Unset())
		tr := NewTrajectory(s, subject, delta, eta)
		if given.Present() {
			s.Require(subject.Assumptions(assumptions.Constants{L: given.Rat}).Lipschitz())
			tr.L = tr.Delta.FromRat(given.Rat)
		}
		return tr
	},
}
