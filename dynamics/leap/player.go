package leap

import (
	"math"

	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// player is one learner in float64 intervals. Its step η is folded into its losses, so that a round is
//
//	u = S + θ·l        x = F(u)        S ← clip(γ·S + e)        l ← e
//
// where e is η times its first loss minus its second, and θ is 1 with optimism and 0 without.
type player struct {
	regularizer        *theory.Regularizer
	f                  *theory.Ranges
	eta                interval.Float
	unit               float64 // about the change in u that changes the strategy by a large factor
	optimistic, mirror bool
	discounted         bool
	remembers          bool           // it has no discount and no clip
	start              interval.Float // S before round 1
	forgetting         interval.Float // ε = 1 − γ
	logDiscount        interval.Float // ln γ

	gives theory.Strategy[interval.Float] // the opponent's e against each of this player's actions
	gain  interval.Float                  // the change in the opponent's e per unit of x

	balanced bool                            // some x strictly between 0 and 1 makes the opponent's e vanish
	balance  theory.Strategy[interval.Float] // that x
	frames   [2]frame

	gap gapTerm
}

// frame is an origin from which S and u are measured. Float64 cannot tell u from the balance u* when they differ by
// 1e-30, as in OGDA's spiral, nor u − u* from −u* when u* is 1e100. So a player has a frame for each origin.
type frame struct {
	origin  interval.Float
	balance interval.Float // u*
	lo, hi  interval.Float // F is 1 up to lo, and 0 from hi on. They are infinite where it never is.
	leak    interval.Float // ε·origin, since the discount pulls S toward 0 and not toward the origin
}

// The frames. A player that is not balanced has the first one twice.
const (
	fromZero = iota
	fromBalance
)

func (f *frame) clip(u interval.Float) interval.Float { return u.Max(f.lo).Min(f.hi) }

// inside reports whether clip certainly leaves u as it is.
func (f *frame) inside(u interval.Float) bool { return f.lo.Hi <= u.Lo && u.Hi <= f.hi.Lo }

// reply is a player's strategy, and the e that it gives the opponent.
type reply struct {
	theory.Strategy[interval.Float]
	loss interval.Float
}

func (r reply) hull(s reply) reply {
	return reply{theory.Strategy[interval.Float]{X: r.X.Hull(s.X), Z: r.Z.Hull(s.Z)}, r.loss.Hull(s.loss)}
}

// over encloses the reply to every u in the interval. As F is monotone, its two ends are enough.
func (p *player) over(f *frame, u interval.Float) reply {
	if u.Lo == u.Hi {
		return p.at(f, u.Lo)
	}
	return p.at(f, u.Lo).hull(p.at(f, u.Hi))
}

// at encloses the reply to u. For an infinite u it is the pure strategy that bounds F on that side.
func (p *player) at(f *frame, u float64) reply {
	switch {
	case math.IsInf(u, -1):
		return reply{theory.Strategy[interval.Float]{X: one, Z: zero}, p.gives.X}
	case math.IsInf(u, 1):
		return reply{theory.Strategy[interval.Float]{X: zero, Z: one}, p.gives.Z}
	}
	r := reply{Strategy: p.f.F(f.origin.Add(interval.Point(u)))}
	// Both probabilities are used, so that neither a tiny one nor a tiny entry of the game is lost.
	r.loss = p.gives.X.Mul(r.X).Add(p.gives.Z.Mul(r.Z))
	if cancelled := width(r.loss) > 0x1p-36*r.loss.Mag(); cancelled && p.balanced {
		// The loss is 0 at u*, and F(u) = F(clip u). So it is gain·(F(clip u) − F(u*)), a slope times a distance.
		slope := p.slopeInside(r.hull(reply{Strategy: p.balance}).Strategy)
		shift := slope.Mul(f.balance.Sub(f.clip(interval.Point(u))))
		r.loss = r.loss.Clamp(p.gain.Mul(shift))
		r.X, r.Z = r.X.Clamp(p.balance.X.Add(shift)), r.Z.Clamp(p.balance.Z.Sub(shift))
	}
	return r
}

// slope encloses (F(a) − F(b))/(a − b), which is not positive, for all a ≠ b in u. r is the reply over u.
func (p *player) slope(f *frame, u interval.Float, r reply) interval.Float {
	switch {
	case u.Hi <= f.lo.Lo || u.Lo >= f.hi.Hi:
		return zero
	case f.inside(u):
		return p.slopeInside(r.Strategy).Neg()
	}
	return p.f.Slope(r.Strategy).Hull(zero).Neg()
}

// slopeInside encloses |F′| = 1/R″ between the limits of F, where the strategy lies in s. Unlike [theory.Ranges.Slope],
// it leaves out 0 when s touches a known limit, which it does if x is within 1e-16 of 1.
func (p *player) slopeInside(s theory.Strategy[interval.Float]) interval.Float {
	limits := &p.frames[fromZero]
	touchesLo, touchesHi := s.Z.Lo == 0 && limits.lo.Bounded(), s.X.Lo == 0 && limits.hi.Bounded()
	if touchesLo && s.X.Lo > 0 || touchesHi && s.Z.Lo > 0 {
		if slope := theory.Hessian(p.regularizer, s).Inv(); slope.Lo > 0 {
			return slope
		}
	}
	return p.f.Slope(s)
}

// weights are what the discount makes of n rounds. Without a clip, losses e₀ + k·c for k < n take S to
// kept·S + level·(e₀ + lag·c).
type weights struct {
	kept  interval.Float // γⁿ
	level interval.Float // Σ γⁿ⁻¹⁻ᵏ, which is (1 − γⁿ)/ε
	lag   interval.Float // the mean of k with those weights, which is (n/level − 1)/ε
}

// weights needs n ≥ 1.
func (p *player) weights(n interval.Float) weights {
	middle := n.Sub(one).Mul(half)
	if !p.discounted {
		return weights{one, n, middle}
	}
	kept, forgotten := n.Mul(p.logDiscount).Exp(), n.Mul(p.forgetting)
	if forgotten.Hi > 0x1p-17 {
		level := one.Sub(kept).Div(p.forgetting)
		return weights{kept, level, n.Div(level).Sub(one).Div(p.forgetting)}
	}
	// Here 1 − γⁿ would cancel. But each weight lies between 1 − εn and 1, which bounds Σ k·γⁿ⁻¹⁻ᵏ = level·lag.
	// And level = n − ε·level·lag.
	shrunk := one.Sub(forgotten).Hull(one)
	level := n.Mul(one.Sub(p.forgetting.Mul(middle).Mul(shrunk)))
	return weights{kept, level, middle.Mul(shrunk).Mul(n.Div(level))}
}

// forever is the limit of the weights, for [player.reach].
func (p *player) forever() weights {
	if p.discounted {
		return weights{level: p.forgetting.Inv()}
	}
	return weights{kept: one, level: interval.Float{Hi: math.Inf(1)}}
}

// increment is how S changes in a round whose loss is e, unless it is clipped: e − ε·(origin + S).
func (p *player) increment(f *frame, sum, e form) form {
	if !p.discounted {
		return e
	}
	return e.plus(f.leak.Neg()).add(sum.times(p.forgetting.Neg()))
}

// reach encloses S after 0 to n rounds whose losses lie in e, where w are the weights of n rounds.
//
// After k rounds, S is a weighted mean of its start and of the point that a constant loss in e would hold it at. The
// weight is monotone in k, so S lies between its values after 0 rounds and after n. A clip only moves S toward its
// start, which is within the limits.
func (p *player) reach(f *frame, sum, e interval.Float, w weights) interval.Float {
	if p.discounted {
		return sum.Hull(w.kept.Mul(sum).Add(w.level.Mul(e.Sub(f.leak))))
	}
	sum = sum.Hull(sum.Add(w.level.Mul(e)))
	if p.mirror {
		return f.clip(sum)
	}
	return sum
}

// optimism is θ·l.
func (p *player) optimism(last interval.Float) interval.Float {
	if p.optimistic {
		return last
	}
	return zero
}

// forget applies the clip of mirror descent.
func (p *player) forget(f *frame, sum form) form {
	if !p.mirror {
		return sum
	}
	bound := sum.hull()
	if f.inside(bound) {
		return sum
	}
	// clip(S) − S falls as S rises, so its values at the two ends enclose it.
	lo, hi := bound.Lower(), bound.Upper()
	pushed := f.clip(lo).Sub(lo).Hull(f.clip(hi).Sub(hi))
	return tighter(sum.plus(pushed), constant(f.clip(bound)))
}
