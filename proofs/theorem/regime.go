package theorem

import (
	"context"
	"math/big"
	"slices"
	"strings"

	"example.com/forgetful/assumptions"
	"example.com/forgetful/dynamics/lap"
	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	"example.com/forgetful/theory"
)

// instance is a case that meets the theorem's hypothesis.
type instance struct {
	ctx        context.Context
	reg        *theory.Regularizer
	constants  assumptions.Constants
	delta, eta proofs.Number
	like       interval.Real // has the working precision
	lap        *lap.Lap
	glance     bool // the lap is loose, and may be only sketched
	first      bool // it is the first of the listed cases
}

var regime = &proofs.Space[*instance]{
	Name:           "regime",
	Description:    "a valid L, δ ≤ δ′ and η ≤ 1/(4L), log-uniform and at the edges",
	PerRegularizer: true,
	Samples:        100,
	Draw:           drawInRegime,
	Listed:         spread,
	Domain:         grid,
	Command:        command,
}

// The proof's bounds have a factor of 2 or more to spare, so a loose lap decides them. A listed case gets a sharp
// one, so that its observed values are worth showing.
const (
	looseTolerance = 1e-2
	sharpTolerance = 1e-6
)

func drawInRegime(s *proofs.Source) *instance {
	subject := s.Subject()
	a := subject.Assumptions(s.Constants(validLipschitz(subject)))
	s.Require(a.All())
	c := a.Constants()
	delta := s.Number("delta", upTo(theory.DeltaRange.Lo(), c.DeltaMax))
	eta := s.Number("eta", upTo(theory.EtaRange.Lo(), c.EtaMax()))
	s.Require(a.InRegime(delta, eta))

	tolerance := looseTolerance
	if s.Listed() > 0 {
		tolerance = sharpTolerance
	}
	return &instance{
		ctx: s.Context(), reg: subject.Regularizer, constants: c, delta: delta, eta: eta, like: s.Real(eta),
		lap: lap.New(lap.OFTRL(subject.Regularizer, delta.Rat, eta.Rat), tolerance), glance: s.Listed() == 0, first: s.Listed() == 1,
	}
}

var lipschitzFactors = []proofs.Number{ratio(2, 1), ratio(3, 1), ratio(10, 1), ratio(1000, 1)}

// validLipschitz is the least L in half of the cases, which leaves it out of the witness, and otherwise a multiple.
func validLipschitz(subject *proofs.Subject) proofs.Range {
	least := exact(subject.Assumptions(assumptions.Constants{}).Constants().L)
	if !least.Present() {
		return proofs.Unset()
	}
	options := make([]proofs.Number, len(lipschitzFactors), 2*len(lipschitzFactors))
	for _, factor := range lipschitzFactors {
		options = append(options, least.Times(factor))
	}
	return proofs.Among(options...).Optional().Open()
}

// upTo favours the top, where the regime ends. That can be below the floor, for an extreme regularizer.
func upTo(floor, top *big.Rat) proofs.Range {
	if top.Cmp(floor) < 0 {
		floor = top
	}
	return proofs.LogUniform(exact(floor), exact(top)).Favouring(exact(top)).Open()
}

// spread is δ = δ′, 1e-9, 1e-12 and 1e-30, each with η = 1/(4L) and about a fifth and a 5,000th of that.
func spread(subject *proofs.Subject, request proofs.Request) []proofs.Case {
	r := subject.Assumptions(request.Constants()).Report()
	if r.Verdict() != theory.Proved {
		return []proofs.Case{{}} // which does not get past the hypothesis
	}
	deltas := []proofs.Number{exact(r.DeltaMax)}
	for _, delta := range []proofs.Number{number("1e-9"), number("1e-12"), number("1e-30")} {
		if delta.Cmp(r.DeltaMax) < 0 {
			deltas = append(deltas, delta)
		}
	}
	etas := []proofs.Number{exact(r.EtaMax())}
	for _, share := range []proofs.Number{ratio(1, 5), ratio(1, 5000)} {
		etas = append(etas, exact(interval.Round(etas[0].Times(share).Rat, 1, interval.Down)))
	}
	var cases []proofs.Case
	for _, delta := range deltas {
		for _, eta := range etas {
			cases = append(cases, proofs.Case{"delta": delta, "eta": eta})
		}
	}
	return cases
}

func grid(cases []proofs.Case) string {
	set := func(name string) string {
		var values []string
		for _, c := range cases {
			if text := c[name].String(); !slices.Contains(values, text) {
				values = append(values, text)
			}
		}
		return "{" + strings.Join(values, ", ") + "}"
	}
	return "δ ∈ " + set("delta") + ", η ∈ " + set("eta")
}
