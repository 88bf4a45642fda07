package theorem

import (
	"context"
	"math/big"

	"example.com/forgetful/assumptions"
	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	"example.com/forgetful/theory"
)

// The assumptions as claims. Package assumptions proves each over its whole domain. Each is also checked at single
// points, which is how a refutation gets a witness that can be replayed. A case with no point is the whole finding.

// point is a regularizer with its constants and, unless a witness needs none, a point.
type point struct {
	proofs.Assumptions
	subject *proofs.Subject
	given   assumptions.Constants

	x, shift interval.Real // for Assumption 1; undefined if absent
	delta    proofs.Number // for Assumption 2
}

func newPoint(subject *proofs.Subject, given assumptions.Constants) point {
	return point{Assumptions: subject.Assumptions(given), subject: subject, given: given}
}

// pointSamples is small, since the points only cross-check a proof.
const pointSamples = 3

var levels = &proofs.Space[point]{
	Name: "level", Description: "a point x and a shift", PerRegularizer: true, Samples: pointSamples, Command: command,
	Draw: func(s *proofs.Source) point {
		p := newPoint(s.Subject(), assumptions.Constants{L: s.Number("L", proofs.Unset()).Rat})
		x := s.Number("x", proofs.Uniform(number("0.001"), number("0.999")).Optional().Open())
		shift := s.Number("shift", proofs.LogUniform(number("1e-6"), number("1000")).Optional())
		p.x, p.shift = s.Real(x), s.Real(shift)
		if x.Present() {
			s.Require(proofs.And(proofs.Above("x", p.x, frac(0, 1)), proofs.Below("x", p.x, frac(1, 1))))
		}
		return p
	},
}

var deltas = &proofs.Space[point]{
	Name: "item", Description: "δ ≤ δ′, log-uniform and at the edge", PerRegularizer: true, Samples: pointSamples, Command: command,
	Draw: func(s *proofs.Source) point {
		p := newPoint(s.Subject(), s.Constants(proofs.Unset()))
		within := proofs.Unset()
		if top := p.Constants().DeltaMax; top != nil {
			within = upTo(theory.DeltaRange.Lo(), top).Optional()
		}
		p.delta = s.Number("delta", within)
		return p
	},
}

// about is the case of a regularizer and its given constants, with no point.
func about(subject *proofs.Subject, c assumptions.Constants) proofs.Case {
	return proofs.Case{"regularizer": subject, "L": exact(c.L), "c2": exact(c.C2), "c3": exact(c.C3), "delta_max": exact(c.DeltaMax)}
}

// hypothesis is one part of an assumption.
type hypothesis struct {
	name, statement, domain string
	space                   *proofs.Space[point]
	whole                   func(proofs.Assumptions) proofs.Comparison
	// atPoint checks the case's point, if it has the one that this part needs.
	atPoint func(point) (_ proofs.Comparison, hasPoint bool)
	// failing is the point at which the whole was seen to fail, or nil.
	failing func(point) proofs.Case
	// proves lists the constants, for a baseline to watch.
	proves func(*assumptions.Report) []proofs.Figure
}

func hypotheses() []*proofs.Claim {
	return []*proofs.Claim{unbiased.claim(), rational.claim(), lipschitz.claim(), item1.claim(), item2.claim()}
}

func (h hypothesis) claim() *proofs.Claim {
	return proofs.Property(h.name, h.statement, h.space, h.check).ProvedBy(h.argument)
}

func (h hypothesis) check(p point) proofs.Comparison {
	whole := h.whole(p.Assumptions)
	// Where the whole is undecided, the constants were only a guess, and a point that fails refutes nothing.
	if h.atPoint != nil && (whole.Holds() == interval.Yes || whole.Holds() == interval.No && h.failing != nil) {
		if c, hasPoint := h.atPoint(p); hasPoint {
			return c.Suspecting(h.suspects(p)...)
		}
	}
	return whole.Suspecting(h.suspects(p)...)
}

// suspects is the witnesses of a part that fails: at a point if possible, and otherwise with none.
func (h hypothesis) suspects(p point) (cases []proofs.Case) {
	if h.whole(p.Assumptions).Holds() != interval.No {
		return nil
	}
	if h.failing != nil && h.failing(p) != nil {
		cases = append(cases, h.failing(p))
	}
	return append(cases, about(p.subject, p.given))
}

func (h hypothesis) argument(_ context.Context, subject *proofs.Subject, request proofs.Request) proofs.Evidence {
	given := request.Constants()
	if h.space == levels { // Assumption 1 has no other constant
		given = assumptions.Constants{L: given.L}
	}
	p := newPoint(subject, given)
	steps := h.whole(p.Assumptions).Suspecting(h.suspects(p)...)
	if h.proves != nil && steps.Holds() == interval.Yes {
		steps = steps.Showing(h.proves(p.Report())...)
	}
	return proofs.Evidence{Domain: h.domain, Steps: steps, Direct: true}
}

func constant(name string, value *big.Rat, better proofs.Better) proofs.Figure {
	return proofs.Figure{Name: name, Value: interval.Exact(value, 64).Enclosure(12), Better: better}
}

var unbiased = hypothesis{
	name: "assumption1.unbiased", statement: "F(0) = ½", domain: "exactly", space: levels,
	whole: proofs.Assumptions.Unbiased,
}

var rational = hypothesis{
	name: "assumption1.rational", statement: "F tends to 1 as E → −∞, and to 0 as E → +∞", domain: "in both limits", space: levels,
	whole: proofs.Assumptions.Rational,
	// F passes the level x a shift beyond −g(x), on either side.
	atPoint: func(p point) (proofs.Comparison, bool) {
		if !p.x.Defined() || !p.shift.Defined() {
			return proofs.Comparison{}, false
		}
		u := theory.Threshold(p.subject.Regularizer, theory.StrategyOf(p.x))
		f := theory.Bind(p.subject.Regularizer, p.x)
		return proofs.And(proofs.AtLeast("F", f(u.Sub(p.shift)).X, p.x), proofs.AtMost("F", f(u.Add(p.shift)).X, p.x)), true
	},
}

var lipschitz = hypothesis{
	name: "assumption1.lipschitz", statement: "F is L-Lipschitz", domain: "all E", space: levels,
	whole: proofs.Assumptions.Lipschitz,
	// R″(x) ≥ 1/L or, where there is no L, R″(x) > 0.
	atPoint: func(p point) (proofs.Comparison, bool) {
		if !p.x.Defined() {
			return proofs.Comparison{}, false
		}
		curvature := p.subject.HessianAt(p.x.Rat(), p.x.Prec())
		if l := p.Constants().L; l != nil {
			return proofs.AtLeast("R″(x)", curvature, p.x.FromRat(l).Inv()), true
		}
		return proofs.Above("R″(x)", curvature, frac(0, 1)), true
	},
	failing: func(p point) proofs.Case {
		x := p.Report().Lipschitz.Witness
		if x == nil {
			return nil
		}
		return proofs.Case{"regularizer": p.subject, "L": exact(p.given.L), "x": exact(x)}
	},
	proves: func(r *assumptions.Report) []proofs.Figure { return []proofs.Figure{constant("L", r.L, proofs.Lower)} },
}

const everyDelta = "all E, 0 < δ ≤ δ′"

var item1 = hypothesis{
	name: "assumption2.item1", statement: "F(E) ≥ 1/(1 + δ) implies F(E − c₁²/(30Lδ)) ≥ (1 + c₃)/(1 + c₃ + δ)", domain: everyDelta, space: deltas,
	whole:   proofs.Assumptions.Item1,
	atPoint: func(p point) (proofs.Comparison, bool) { return p.Item1At(p.delta), p.delta.Present() },
	failing: func(p point) proofs.Case { return p.failingAt(p.Report().Item1.Witness) },
	proves: func(r *assumptions.Report) []proofs.Figure {
		return []proofs.Figure{constant("c3", r.C3, proofs.Higher), constant("delta_max", r.DeltaMax, proofs.Higher)}
	},
}

var item2 = hypothesis{
	name: "assumption2.item2", statement: "F(E) ≥ 1/(2(1 + δ)) implies F(E − c₃c₁²/(120L) + δ/(4L)) ≥ ½ + c₂", domain: everyDelta, space: deltas,
	whole:   proofs.Assumptions.Item2,
	atPoint: func(p point) (proofs.Comparison, bool) { return p.Item2At(p.delta), p.delta.Present() },
	failing: func(p point) proofs.Case { return p.failingAt(p.Report().Item2.Witness) },
	proves: func(r *assumptions.Report) []proofs.Figure {
		if r.Verdict() != theory.Proved { // item 2 can hold alone, but then its c₂ bounds no gap
			return nil
		}
		return []proofs.Figure{constant("c1", r.C1, proofs.Higher), constant("c2", r.C2, proofs.Higher)}
	},
}

// failingAt spells out the constants, so that the witness does not depend on how they are derived.
func (p point) failingAt(delta *big.Rat) proofs.Case {
	if delta == nil {
		return nil
	}
	c := about(p.subject, p.Constants())
	c["delta"] = exact(delta)
	return c
}
