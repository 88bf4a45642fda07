package theorem

import (
	"context"
	"errors"
	"math/big"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/dynamics/lap"
	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
)

// lemma is a statement about one stage of the lap, in regime.
type lemma struct {
	name, statement string // the name is also that of its theorem in talk.proof
	stage           lap.Stage
	check           func(symbols, stage) proofs.Comparison
}

// stage is what a lemma reads. It is a leg of the lap, except in tests, which plant violations in one.
type stage interface {
	Start() lap.Round
	End() lap.Round
	Length() interval.Float
	At(lap.Quantity, lap.Round) interval.Float
	Max(q lap.Quantity, from, to lap.Round) interval.Float
	Min(q lap.Quantity, from, to lap.Round) interval.Float
	Play(r lap.Round, like interval.Real) (x, y []interval.Real)
}

// symbols is the numbers of the proof, for one instance. Those that few lemmas need are its methods.
type symbols struct {
	in               *instance
	on               *lap.Lap
	delta, h, c1, c3 interval.Float // h = ηL
	like             interval.Real  // has the working precision
	sketch           *lap.Leg       // if the lemma is tried on one
}

func (in *instance) symbols(on *lap.Lap) symbols {
	c := in.constants
	h := float(in.eta.Rat).Mul(float(c.L))
	return symbols{in: in, on: on, delta: float(in.delta.Rat), h: h, c1: float(c.C1), c3: float(c.C3), like: in.like}
}

// c2 can be below what float64 resolves beside ½.
func (k symbols) c2() interval.Real { return k.like.FromRat(k.in.constants.C2) }

// scale is c₁/(hδ).
func (k symbols) scale() proofs.Number {
	c := k.in.constants
	return exact(new(big.Rat).Quo(c.C1, k.in.eta.Times(exact(c.L)).Times(k.in.delta).Rat))
}

// n is N = ⌊c₁/(2hδ)⌋.
func (k symbols) n() *big.Rat { return floor(k.scale().Times(ratio(1, 2))) }

// leastN is c₁/(3hδ).
func (k symbols) leastN() *big.Rat { return k.scale().Times(ratio(1, 3)).Rat }

// m is M = ⌊c₁N/10⌋ − 2.
func (k symbols) m() *big.Rat {
	m := floor(exact(k.in.constants.C1).Times(exact(k.n())).Times(ratio(1, 10)))
	return m.Sub(m, big.NewRat(2, 1))
}

// ts is undefined if it cannot be found.
func (k symbols) ts() lap.Round {
	if k.sketch != nil {
		return k.sketch.Reaches(lap.X, interval.Point(0.75))
	}
	warmup, _ := k.on.Leg(k.in.ctx, lap.Warmup)
	return warmup.End()
}

var float = interval.FloatOf

func floor(q proofs.Number) *big.Rat {
	return new(big.Rat).SetInt(new(big.Int).Div(q.Num(), q.Denom()))
}

func (l lemma) claim() *proofs.Claim {
	return proofs.Property(l.name, l.statement, regime, l.decide).ProvedBy(byTheTalk(l.name, stageTimes))
}

func (l lemma) decide(in *instance) proofs.Comparison {
	if in.glance && l.stage == lap.StageI {
		if c := l.onSketch(in); c.Holds() == interval.Yes {
			return c
		}
	}
	return onStage(in.ctx, in.lap, l.stage, func(on *lap.Lap, s stage) proofs.Comparison { return l.check(in.symbols(on), s) })
}

// onSketch decides a lemma about Stage I in a few moves, if it has room to spare.
func (l lemma) onSketch(in *instance) proofs.Comparison {
	sketch, err := in.lap.Leg(in.ctx, lap.Sketch)
	if err != nil {
		return proofs.Undecided(err)
	}
	k := in.symbols(in.lap)
	k.sketch = sketch
	return l.check(k, sketch)
}

// onStage refines the lap until the answer is certain.
func onStage(ctx context.Context, first *lap.Lap, which lap.Stage, check func(*lap.Lap, stage) proofs.Comparison) proofs.Comparison {
	var c proofs.Comparison
	err := first.Refine(func(finer *lap.Lap) error {
		leg, err := finer.Leg(ctx, which)
		if err != nil {
			c = proofs.Undecided(err)
			return err
		}
		c = check(finer, leg)
		if c.Holds() == interval.Unknown {
			return dynamics.ErrTooWide
		}
		return nil
	})
	if err != nil {
		return proofs.Undecided(errors.New(c.Reason())) // for good: more precision would not make the lap finer
	}
	return c
}
