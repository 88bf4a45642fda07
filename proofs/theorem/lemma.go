package theorem

import (
	"context"
	"errors"
	"math/big"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/dynamics/lap"
	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	"example.com/forgetful/theory"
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

// symbols is the numbers of the proof, for one instance.
type symbols struct {
	delta, h, c1, c3 interval.Float // h = ηL
	c2               interval.Real  // can be below what float64 resolves beside ½
	n, m             *big.Rat       // N = ⌊c₁/(2hδ)⌋ and M = ⌊c₁N/10⌋ − 2
	leastN           *big.Rat       // c₁/(3hδ)
	like             interval.Real  // has the working precision
	game             *theory.Game
	ts               func() lap.Round
}

func (in *instance) symbols(on *lap.Lap) symbols {
	c := in.constants
	h := in.eta.Times(exact(c.L))
	scale := exact(new(big.Rat).Quo(c.C1, h.Times(in.delta).Rat)) // c₁/(hδ)
	n := floor(scale.Times(ratio(1, 2)))
	m := floor(exact(c.C1).Times(exact(n)).Times(ratio(1, 10)))
	m.Sub(m, big.NewRat(2, 1))
	return symbols{
		delta: float(in.delta.Rat), h: float(h.Rat), c1: float(c.C1), c3: float(c.C3), c2: in.like.FromRat(c.C2),
		n: n, m: m, leastN: scale.Times(ratio(1, 3)).Rat, like: in.like, game: theory.HardGame(in.delta.Rat),
		ts: func() lap.Round {
			warmup, _ := on.Leg(in.ctx, lap.Warmup) // if it fails, Ts is undefined
			return warmup.End()
		},
	}
}

var float = interval.FloatOf

func floor(q proofs.Number) *big.Rat {
	return new(big.Rat).SetInt(new(big.Int).Div(q.Num(), q.Denom()))
}

func (l lemma) claim() *proofs.Claim {
	return proofs.Property(l.name, l.statement, regime, l.decide).ProvedBy(byTheTalk(l.name, stageTimes))
}

func (l lemma) decide(in *instance) proofs.Comparison {
	return onStage(in.ctx, in.lap, l.stage, func(on *lap.Lap, s stage) proofs.Comparison { return l.check(in.symbols(on), s) })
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
