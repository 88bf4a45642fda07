package theorem

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"sync"

	"example.com/forgetful/assumptions"
	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	"example.com/forgetful/theory"
)

// Bound is what the sharper theorem proves for a regularizer: for all δ ≤ DeltaMax and η ≤ EtaMax, some round
// t ≥ Time/(ηLδ) has a gap of at least Gap. Unless the verdict is proved, it has a reason and no Gap or Time.
type Bound struct {
	Verdict  theory.Verdict `json:"verdict"`
	Reason   string         `json:"reason,omitempty"`
	DeltaMax proofs.Number  `json:"delta_max,omitzero"`
	EtaMax   proofs.Number  `json:"eta_max,omitzero"`
	Gap      proofs.Number  `json:"gap,omitzero"`
	Time     proofs.Number  `json:"time,omitzero"`
	L        proofs.Number  `json:"L,omitzero"`
	V        proofs.Number  `json:"V,omitzero"`
	Q        proofs.Number  `json:"Q,omitzero"`
	// PeakGap is what really happens at the corner: the largest gap over T2 ≤ t < Texit.
	PeakGap *interval.Enclosure `json:"peak_gap,omitempty"`
}

// ProveBound finds the largest gap that the sharper theorem gives up to the request's Delta and Eta. Eta defaults to
// 1/(4L). Delta defaults to 0.01, or to a lower power of ten if that proves nothing. The request may also give L.
func ProveBound(ctx context.Context, subject *proofs.Subject, request proofs.Request) (Bound, error) {
	if request.Claims != nil || request.Subjects != nil || request.C2.Present() || request.C3.Present() || request.DeltaMax.Present() {
		return Bound{}, errors.New("a bound is proved for one subject, and takes only δ, η and L")
	}
	request.Subjects = []*proofs.Subject{subject}
	// The proof and the only case have the same corner.
	chosen := sync.OnceValue(func() choice { return chooser(chooseBound).requested(subject, request) })
	known := chooser(func(*proofs.Subject, proofs.Number, corner) choice { return chosen() })
	request.Claims = []*proofs.Claim{known.claim(atTheCornerAlone, reachesBound)}
	results, err := proofs.Verify(ctx, request)
	if err != nil {
		return Bound{}, err
	}
	r := results[0]
	if r.Verdict != theory.Proved {
		return Bound{Verdict: r.Verdict, Reason: r.Explain(), DeltaMax: request.Delta, EtaMax: request.Eta}, nil
	}
	b := chosen().Bound
	b.Verdict = r.Verdict
	if i := slices.IndexFunc(r.Figures, func(f proofs.Figure) bool { return f.Name == CornerPeakFigure }); i >= 0 {
		b.PeakGap = &r.Figures[i].Value
	}
	return b, nil
}

// ProvedGap is the Gap of [ProveBound] at a given δ and η, from the proof alone: it walks no lap. It is absent unless
// the theorem is proved there.
func ProvedGap(subject *proofs.Subject, delta, eta proofs.Number) proofs.Number {
	if subject == nil || theory.DeltaRange.Check(delta.Rat) != nil || theory.EtaRange.Check(eta.Rat) != nil {
		return proofs.Number{}
	}
	if c := chooseBound(subject, proofs.Number{}, corner{delta, eta}); c.follows(sharpName).Holds() == interval.Yes {
		return c.Gap
	}
	return proofs.Number{}
}

// corner is the largest δ and η. Either may be absent, for its default.
type corner struct{ delta, eta proofs.Number }

// choice is a bound that is still to be proved.
type choice struct {
	Bound
	// found holds if there are constants, and otherwise says why not.
	found   proofs.Comparison
	grounds func() proofs.Grounds
}

// defaultDeltas are tried in turn. Below 1e-12 only the depth of x's well still changes, and slowly.
var defaultDeltas = []string{"1e-2", "1e-3", "1e-4", "1e-5", "1e-6", "1e-8", "1e-12", "1e-20", "1e-50", "1e-100"}

func chooseBound(subject *proofs.Subject, lipschitz proofs.Number, at corner) (c choice) {
	a := subject.Assumptions(assumptions.Constants{L: lipschitz.Rat})
	if c.found = proofs.Given(assumption1(a), func() proofs.Comparison { return proofs.And() }); c.found.Holds() != interval.Yes {
		return c
	}
	at.eta = cmp.Or(at.eta, exact(a.Constants().EtaMax()))
	if at.delta.Present() {
		return chooseAt(subject, a, at)
	}
	for _, delta := range defaultDeltas {
		if c = chooseAt(subject, a, corner{number(delta), at.eta}); c.found.Holds() == interval.Yes {
			break
		}
	}
	return c
}

// The largest K and Z that the theorem allows. The hypothesis corner has the last word.
var largestK, largestZ = big.NewRat(4, 15), big.NewRat(1, 20)

func chooseAt(subject *proofs.Subject, a proofs.Assumptions, at corner) choice {
	l := exact(a.Constants().L)
	onePlus := exact(new(big.Rat).Add(at.delta.Rat, big.NewRat(1, 1)))
	k, z := at.eta.Times(l).Times(onePlus).Rat, new(big.Rat).Quo(at.delta.Rat, onePlus.Rat)
	switch {
	case z.Cmp(largestZ) > 0:
		return choice{found: proofs.Inapplicable("the sharper theorem needs δ ≤ 1/19")}
	case k.Cmp(largestK) > 0:
		return choice{found: proofs.Inapplicable(fmt.Sprint("the sharper theorem needs ηL(1 + δ) ≤ 4/15, and L is ", l))}
	}
	s, err := findSwing(subject.Regularizer, l.Rat, float(k).Hi, float(z).Hi)
	if errors.Is(err, errOutOfRange) {
		return choice{found: proofs.Undecided(err)}
	} else if err != nil {
		return choice{found: proofs.Inapplicable(fmt.Sprintf("at δ = %v and η = %v, %v", at.delta, at.eta, err))}
	}
	b := Bound{DeltaMax: at.delta, EtaMax: at.eta, Gap: exact(s.gap), Time: exact(new(big.Rat).Sub(s.v, s.q)), L: l, V: exact(s.v), Q: exact(s.q)}
	return choice{b, proofs.And(), func() proofs.Grounds { return sharpGrounds(subject, a, b, s) }}
}

// potential is G(s) = s(½ − f(s)) − L(R(f(s)) − R(½)), where f(s) = F(s/L). The scaled response f comes with it.
func potential[T interval.Arithmetic[T]](reg *theory.Regularizer, l T) func(s T) (g, f T) {
	response, half := theory.Bind(reg, l), l.FromFloat(0.5)
	atHalf := theory.Value(reg, theory.StrategyOf(half))
	return func(s T) (g, f T) {
		x := response(s.Div(l))
		rise := theory.Value(reg, x).Sub(atHalf)
		return s.Mul(half.Sub(x.X)).Sub(l.Mul(rise)), x.X
	}
}

func sharpGrounds(subject *proofs.Subject, a proofs.Assumptions, b Bound, s swing) proofs.Grounds {
	prec := precisionFor(b.DeltaMax.Rat, b.EtaMax.Rat, b.L.Rat, s.p) + s.prec
	g := oftrlGrounds(subject, a, prec)
	values := map[string]*big.Rat{"δ_max": b.DeltaMax.Rat, "η_max": b.EtaMax.Rat, "V": b.V.Rat, "Q": b.Q.Rat, "P": s.p, "c": b.Gap.Rat}
	for name, value := range values {
		g.Model.Values[name] = interval.Exact(value, prec)
	}
	enclose := potential(subject.Regularizer, g.Model.Values["L"])
	g.Model.Functions["G"] = func(at ...interval.Real) interval.Real {
		value, _ := enclose(at[0])
		return value
	}
	g.Domain = append(g.Domain, "δ <= δ_max and η <= η_max")
	g.Facts = append(g.Facts,
		// θ(p) = −L·R′(p), which is finite.
		proofs.Ground{Formula: "0 < p < 1 implies F(θ(p)/L) = p", Because: proofs.And(a.Lipschitz(), a.Rational())},
		proofs.Ground{Formula: "G(0) = 0", Because: a.Unbiased()},
		// G(s) is the largest s(½ − x) − L(R(x) − R(½)). As L·R″ ≥ 1, its value at x = f(r) falls short of that by at
		// least (f(r) − f(s))²/2.
		proofs.Ground{Formula: "G(s) >= G(r) + (1/2 - F(r/L))*(s - r) + (F(r/L) - F(s/L))^2/2", Because: a.Lipschitz()})
	return g
}

func (c choice) follows(theorem string) proofs.Comparison {
	return proofs.Given(c.found, func() proofs.Comparison { return sharpProof.Follows(c.grounds(), theorem) })
}

// The figures of theorem.sharp. Baselines know them by these names.
const (
	SharpGapFigure   = "proved gap"
	SharpDeltaFigure = "up to δ"
	CornerPeakFigure = "peak gap at the corner"
)

func (c choice) evidence() proofs.Evidence {
	steps := c.follows(sharpName)
	if steps.Holds() != interval.Yes {
		return proofs.Evidence{Steps: steps}
	}
	return proofs.Evidence{
		Domain: fmt.Sprintf("all δ ≤ %v and η ≤ %v, with c = %v and τ = %v", c.DeltaMax, c.EtaMax, c.Gap, c.Time),
		Steps: steps.Showing(
			constant(SharpGapFigure, c.Gap.Rat, proofs.Higher),
			constant(SharpDeltaFigure, c.DeltaMax.Rat, proofs.Higher)),
	}
}
