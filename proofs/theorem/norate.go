package theorem

import (
	"context"
	"fmt"
	"math/big"

	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	"example.com/forgetful/proofs/refute"
	"example.com/forgetful/theory"
)

// learner is OFTRL with a step in regime. The corollary chooses its own δ for each rate.
type learner struct {
	ctx context.Context
	reg *theory.Regularizer
	eta proofs.Number
}

var learners = &proofs.Space[learner]{
	Name: "learner", PerRegularizer: true,
	Draw: func(s *proofs.Source) learner {
		subject := s.Subject()
		given := s.Constants(proofs.Unset())
		a := subject.Assumptions(given)
		s.Require(assumption1(a))
		etaMax := a.Constants().EtaMax()
		eta := s.Number("eta", proofs.Among(usualStep(etaMax)).Open())
		s.Number("delta", proofs.Unset()) // which the argument looks at
		s.Require(proofs.AtMost("η", s.Real(eta), s.Real(exact(etaMax))))
		if a.All().Holds() != interval.Yes { // where neither theorem applies, the laps can be long and prove nothing
			s.Require(chooseBound(subject, exact(given.L), corner{eta: eta}).found)
		}
		return learner{s.Context(), subject.Regularizer, eta}
	},
	Listed: func(subject *proofs.Subject, request proofs.Request) []proofs.Case {
		a := subject.Assumptions(request.Constants())
		if assumption1(a).Holds() != interval.Yes {
			return []proofs.Case{{}} // which does not get past the hypothesis
		}
		return []proofs.Case{{"eta": usualStep(a.Constants().EtaMax())}}
	},
	Domain: func(cases []proofs.Case) string {
		return fmt.Sprint("the δ that defeats each rate, at η = ", cases[0]["eta"])
	},
}

// usualStep is the talk's η = 0.1, unless that is out of regime or under a hundredth of its largest step.
func usualStep(largest *big.Rat) proofs.Number {
	if largest.Cmp(big.NewRat(1, 10)) < 0 || largest.Cmp(big.NewRat(10, 1)) > 0 {
		return exact(interval.Round(largest, 1, interval.Down))
	}
	return ratio(1, 10)
}

// noRate says that something exists, so a rate that is not defeated is only an undecided case.
func noRate(rates ...string) *proofs.Claim {
	return proofs.Property("theorem.no-rate", "no f(T) → 0 bounds OFTRL's last gap on every game", learners, func(l learner) proofs.Comparison {
		var defeats []proofs.Comparison
		for _, rate := range rates {
			defeat := l.defeats(rate)
			if defeat.Holds() != interval.Yes {
				return defeat
			}
			defeats = append(defeats, defeat)
		}
		return proofs.And(defeats...)
	}).ProvedBy(byEitherTheorem)
}

// byEitherTheorem tries the talk's theorem, and then the sharper one. Each keeps its gap fixed as δ → 0.
func byEitherTheorem(ctx context.Context, subject *proofs.Subject, request proofs.Request) proofs.Evidence {
	talk := byTheTalk("theorem.no-rate")(ctx, subject, request)
	if talk.Steps.Holds() == interval.Yes {
		talk.Domain = "all η ≤ 1/(4L), by the talk's theorem"
		return talk
	}
	b := chooser(chooseBound).requested(subject, request)
	if b.found.Holds() != interval.Yes { // there is no corner to name
		return b.evidence()
	}
	return proofs.Evidence{Domain: fmt.Sprint("all η ≤ ", b.EtaMax, ", by the sharper theorem"), Steps: b.follows("sharp.no-rate")}
}

func (l learner) defeats(text string) proofs.Comparison {
	rate, err := refute.ParseRate(text)
	if err != nil {
		return proofs.Undecided(err)
	}
	found, err := refute.Find(l.ctx, rate, l.reg, l.eta.Rat)
	if err != nil {
		return proofs.Undecided(fmt.Errorf("%s: %w", text, err))
	}
	if found.Verdict != theory.Refuted {
		return proofs.Undecided(fmt.Errorf("%s: %s", text, found.Reason))
	}
	delta := proofs.Figure{Name: text, Value: interval.Exact(found.Delta.Rat, 128).Enclosure(3), Better: proofs.Higher}
	return found.Exceeds.Showing(delta)
}
