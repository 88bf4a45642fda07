package theorem

import (
	"context"
	"math/big"

	"example.com/forgetful/assumptions"
	"example.com/forgetful/dynamics/lap"
	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	"example.com/forgetful/theory"
)

const sharpName = "theorem.sharp"

func sharpTheorem() *proofs.Claim { return chooser(chooseBound).claim(downFromTheCorner, reachesBound) }

// chooser is [chooseBound], or knows its answer already.
type chooser func(subject *proofs.Subject, lipschitz proofs.Number, at corner) choice

// requested takes a pinned δ or η as the corner.
func (choose chooser) requested(subject *proofs.Subject, request proofs.Request) choice {
	return choose(subject, request.L, corner{request.Delta, request.Eta})
}

// belowCorner is a game and a step that a bound covers.
type belowCorner struct {
	ctx        context.Context
	reg        *theory.Regularizer
	bound      Bound
	delta, eta proofs.Number
}

// claim proves the bound, and checks it on real laps. The listed ones are given as shares of the corner.
func (choose chooser) claim(listed []corner, check func(belowCorner) proofs.Comparison) *proofs.Claim {
	space := &proofs.Space[belowCorner]{
		Name: "corner", Description: "a corner, and δ and η below it, log-uniform and at the edges", PerRegularizer: true, Samples: 10,
		Draw: choose.drawBelowCorner, Domain: grid, Command: command,
		Listed: func(subject *proofs.Subject, request proofs.Request) (cases []proofs.Case) {
			c := choose.requested(subject, request)
			if c.found.Holds() != interval.Yes {
				return []proofs.Case{{"corner_delta": request.Delta, "corner_eta": request.Eta}} // which does not get past the hypothesis
			}
			shares := listed
			if subject.Assumptions(assumptions.Constants{L: request.L.Rat}).All().Holds() != interval.Yes {
				shares = atTheCornerAlone // R may be so steep that a deeper lap is too long for float64
			}
			for _, share := range shares {
				cases = append(cases, proofs.Case{
					"corner_delta": c.DeltaMax, "corner_eta": c.EtaMax,
					"delta": c.DeltaMax.Times(share.delta), "eta": c.EtaMax.Times(share.eta),
				})
			}
			return cases
		},
	}
	proof := func(_ context.Context, subject *proofs.Subject, request proofs.Request) proofs.Evidence {
		return choose.requested(subject, request).evidence()
	}
	return proofs.Property(sharpName, "some round t ≥ τ/(ηLδ) has a gap of at least c", space, check).ProvedBy(proof)
}

var (
	atTheCornerAlone  = []corner{{ratio(1, 1), ratio(1, 1)}}
	downFromTheCorner = []corner{{ratio(1, 1), ratio(1, 1)}, {number("1e-28"), ratio(1, 5)}}
)

func (choose chooser) drawBelowCorner(s *proofs.Source) belowCorner {
	subject := s.Subject()
	l := s.Number("L", proofs.Unset())
	a := subject.Assumptions(assumptions.Constants{L: l.Rat})
	s.Require(assumption1(a))

	// An absent δ or η is the default.
	at := corner{
		s.Number("corner_delta", proofs.Among(proofs.Number{}, number("1e-3"), number("1e-6")).Optional().Open()),
		s.Number("corner_eta", proofs.Among(proofs.Number{}, exact(a.Constants().EtaMax()).Times(ratio(1, 10))).Optional().Open()),
	}
	c := choose(subject, l, at)
	s.Require(c.found)
	delta := s.Number("delta", upTo(theory.DeltaRange.Lo(), c.DeltaMax.Rat))
	eta := s.Number("eta", upTo(theory.EtaRange.Lo(), c.EtaMax.Rat))
	if delta.Cmp(c.DeltaMax.Rat) > 0 || eta.Cmp(c.EtaMax.Rat) > 0 {
		s.Require(proofs.Inapplicable("δ or η is above the corner"))
	}
	return belowCorner{s.Context(), subject.Regularizer, c.Bound, delta, eta}
}

func reachesBound(in belowCorner) proofs.Comparison {
	atCorner := in.delta.Cmp(in.bound.DeltaMax.Rat) == 0 && in.eta.Cmp(in.bound.EtaMax.Rat) == 0
	tolerance := looseTolerance
	if atCorner { // where the peak is shown
		tolerance = sharpTolerance
	}
	leastRound := new(big.Rat).Quo(in.bound.Time.Rat, in.eta.Times(in.bound.L).Times(in.delta).Rat)
	first := lap.New(lap.OFTRL(in.reg, in.delta.Rat, in.eta.Rat), tolerance)
	return onStage(in.ctx, first, lap.StageIII, func(_ *lap.Lap, s stage) proofs.Comparison {
		t2, exit := s.Start(), s.End()
		peak := s.Max(lap.Gap, t2, exit.Previous())
		c := proofs.And(
			proofs.AtLeast("peak gap", peak, float(in.bound.Gap.Rat)),
			proofs.Above("Texit", exit.Number(), float(leastRound)))
		if atCorner && peak.Defined() {
			c = c.Showing(proofs.Figure{Name: CornerPeakFigure, Value: peak.Enclosure(6), Better: proofs.Higher})
		}
		return c
	})
}
