package dynamics

import (
	"cmp"
	"math"

	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// ball is a kind of number whose centre and radius can be taken apart and put together.
type ball[T any] interface {
	interval.Arithmetic[T]
	Split(scale int) (centre T, radius float64)
	Widen(radius float64, scale int) T
}

// trackedEngine steps from exact centres, and carries the distance to the true state in an ellipsoid. Only round 1
// starts from enclosures, whose width then counts as rounding.
type trackedEngine[T ball[T]] struct {
	*scalarEngine[T]
	errors ellipsoid
	slopes [2]playerSlopes
}

// playerSlopes holds, in float64 intervals, what is needed to differentiate one player's update.
type playerSlopes struct {
	response    *theory.Ranges
	eta         interval.Float
	discount    interval.Float
	weight      interval.Float // of the latest loss in the argument: 2 with optimism, and 1 without
	losses      [2]theory.Strategy[interval.Float]
	difference  theory.Strategy[interval.Float]
	fall        interval.Float // of e, per unit of the opponent's first probability
	etaDiscount interval.Float // η·γ, for a constant step
	push        interval.Float // η·weight·fall, likewise
	lo, hi      interval.Float // where mirror descent clips
}

func newTrackedEngine[T ball[T]](both [2]seat, like T) *trackedEngine[T] {
	e := &trackedEngine[T]{scalarEngine: newScalarEngine(both, like), errors: ellipsoid{size: squaresAt}}
	e.errors.setScale(-int(like.Prec()))
	for i, rule := range both {
		s := &e.slopes[i]
		s.response, s.eta = rule.Regularizer.Ranges(), interval.FloatOf(rule.Step.value)
		s.discount = interval.FloatOf(cmp.Or(rule.Discount, one))
		s.weight = interval.Point(1)
		if rule.Algorithm.Optimistic() {
			s.weight = interval.Point(2)
		}
		s.etaDiscount = s.eta.Mul(s.discount)
		s.losses, s.difference = lossTable(rule, interval.Float{})
		s.fall = s.difference.Z.Sub(s.difference.X)
		s.push = s.eta.Mul(s.weight).Mul(s.fall)
		s.lo, s.hi = interval.Point(-math.MaxFloat64), interval.Point(math.MaxFloat64)
		if e.players[i].forget != nil {
			clip := theory.Clip(rule.Regularizer, interval.Float{})
			s.lo, s.hi = clip(s.lo), clip(s.hi)
		}
		if rule.Step.adaptive {
			e.errors.size = maxCoordinates
		}
	}
	return e
}

// before is one player's coordinates at the start of a round, each enclosing both the centre and the truth.
type before struct{ sum, argument, squares interval.Float }

func (e *trackedEngine[T]) advance(rounds int64) {
	var slopes jacobian
	var rounding [maxCoordinates]float64
	for range rounds {
		e.stepWithSlopes(&slopes)
		for i, p := range e.players {
			p.sum[0], rounding[sumAt+i] = p.sum[0].Split(e.errors.scale)
			p.u[0], rounding[argumentAt+i] = p.u[0].Split(e.errors.scale)
			if p.adaptive {
				p.squares, rounding[squaresAt+i] = p.squares.Split(e.errors.scale)
			}
		}
		e.errors.carry(&slopes, &rounding)
	}
}

// stepWithSlopes plays a round from the centres, and encloses its slopes everywhere between them and the truth.
func (e *trackedEngine[T]) stepWithSlopes(slopes *jacobian) {
	var state [2]before
	for i, p := range e.players {
		state[i].argument = p.u[0].Float().Add(e.errors.spread(argumentAt + i))
		if p.adaptive || p.forget != nil {
			state[i].sum = p.sum[0].Float().Add(e.errors.spread(sumAt + i))
			state[i].squares = p.squares.Float().Add(e.errors.spread(squaresAt + i))
		}
	}
	x, y := e.step()
	for i, opponent := range [2]theory.Strategy[T]{y, x} {
		e.differentiate(i, &state, theory.Strategy[interval.Float]{X: opponent.X.Float(), Z: opponent.Z.Float()}, slopes)
	}
}

// differentiate fills in the rows of player i: the chain rule through recursion.update, over the whole state.
// A row holds the slopes by the player's own sum, by the opponent's argument, and by its own squares.
func (e *trackedEngine[T]) differentiate(i int, state *[2]before, centre theory.Strategy[interval.Float], out *jacobian) {
	p, s, own := e.players[i], &e.slopes[i], &state[i]
	// "By" means per unit of the opponent's argument. Its first probability falls by this slope.
	slope := e.slopes[1-i].response.SlopeNear(state[1-i].argument, centre)
	lossBy := s.fall.Mul(slope)

	var opponent theory.Strategy[interval.Float]
	var loss interval.Float
	if p.adaptive || p.forget != nil {
		moved := slope.Mul(e.errors.spread(argumentAt + 1 - i))
		opponent = theory.Strategy[interval.Float]{X: centre.X.Add(moved), Z: centre.Z.Add(moved)}
		loss = against(s.difference, opponent)
	}

	eta := s.eta
	var squaresBy, etaBySquares interval.Float
	if p.adaptive {
		squares := own.squares
		for _, row := range s.losses {
			l := against(row, opponent)
			fall := row.Z.Sub(row.X)
			squares = squares.Add(l.Abs().Mul(l.Abs()))
			squaresBy = squaresBy.Add(l.Add(l).Mul(fall).Mul(slope))
		}
		eta = squares.Sqrt().Inv()
		etaBySquares = eta.Div(squares.Add(squares)).Neg()
		out[squaresAt+i] = [3]interval.Float{{}, squaresBy, unitSlope}
	}

	sum, argument := &out[sumAt+i], &out[argumentAt+i]
	if !p.mirror {
		// The new sum is γ·sum + e, and the new argument η·(γ·sum + weight·e).
		*sum = [3]interval.Float{s.discount, lossBy}
		*argument = [3]interval.Float{s.etaDiscount, s.push.Mul(slope)}
		if p.adaptive {
			bracket := s.discount.Mul(own.sum).Add(s.weight.Mul(loss))
			bySquares := bracket.Mul(etaBySquares)
			by := eta.Mul(s.weight).Mul(lossBy).Add(bySquares.Mul(squaresBy))
			*argument = [3]interval.Float{eta.Mul(s.discount), by, bySquares}
		}
		return
	}

	// The move is ηe. The new sum is clip(sum + move), and optimism adds the move again for the argument.
	moveBy, moveBySquares := eta.Mul(lossBy), interval.Float{}
	if p.adaptive {
		moveBySquares = loss.Mul(etaBySquares)
		moveBy = moveBy.Add(moveBySquares.Mul(squaresBy))
	}
	kept := unitSlope
	if p.forget != nil {
		kept = s.clipSlope(own.sum.Add(eta.Mul(loss)))
	}
	*sum = [3]interval.Float{kept, kept.Mul(moveBy), kept.Mul(moveBySquares)}
	*argument = *sum
	if p.optimistic {
		argument[1] = sum[1].Add(moveBy)
		argument[2] = sum[2].Add(moveBySquares)
	}
}

var unitSlope = interval.Float{Lo: 1, Hi: 1}

func (s *playerSlopes) clipSlope(v interval.Float) interval.Float {
	switch {
	case v.Lo >= s.lo.Hi && v.Hi <= s.hi.Lo:
		return unitSlope
	case v.Hi <= s.lo.Lo || v.Lo >= s.hi.Hi:
		return interval.Float{}
	}
	return interval.Float{Lo: 0, Hi: 1}
}

// argument encloses the true argument of player i.
func (e *trackedEngine[T]) argument(i int) T {
	return e.players[i].u[0].Widen(e.errors.radius[argumentAt+i], e.errors.scale)
}

func (e *trackedEngine[T]) arguments() [2][]T {
	return [2][]T{{e.argument(0), e.zero}, {e.argument(1), e.zero}}
}

func (e *trackedEngine[T]) play() (x, y []T, err error) {
	x, y = e.respond(e.argument(X), e.argument(Y))
	return x, y, nil
}
