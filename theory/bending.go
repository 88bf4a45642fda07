package theory

import (
	"sync"

	"example.com/forgetful/internal/formula"
	"example.com/forgetful/interval"
)

// maxShare is the most that κ times a Newton step may be.
const maxShare, maxShareExponent = 0x1p-20, -20

// bending is a number κ such that, within 2·maxShare/κ of each point z₀ that it serves, 0 < z < 1 and |P‴(z)| ≤ κ·P″(z₀).
// A loose one will do, so it can serve for many rounds.
type bending[T interval.Arithmetic[T]] struct {
	program   func() *formula.Program[interval.Float]
	share     T
	served    interval.Float
	kappa     T // [−κ, κ]
	shortStep T // share/κ
}

func newBending[T interval.Arithmetic[T]](s *side, share T) *bending[T] {
	program := func() *formula.Program[interval.Float] { return compiled(s, interval.Float{}, curveAndThird) }
	return &bending[T]{program: sync.OnceValue(program), share: share, served: interval.Undefined()}
}

// reaches makes κ serve every point of z, and reports whether it could.
func (b *bending[T]) reaches(z interval.Float) bool {
	// An enclosure over a long range may show nothing, as where terms cancel.
	const longest, shorter, shortest = 1.0 / 4, 1.0 / 64, 0x1p-30
	for part := longest; !b.served.Contains(z); part *= shorter {
		if part < shortest {
			return false
		}
		b.cover(z, part*min(z.Lo, 1-z.Hi))
	}
	return true
}

// cover tries to serve all the points within a radius of z.
func (b *bending[T]) cover(z interval.Float, radius float64) {
	margin := radius / 16
	inner := z.Add(interval.Float{Lo: -radius, Hi: radius})
	outer := inner.Add(interval.Float{Lo: -margin, Hi: margin})
	curve, third := b.program().Pair(outer)
	forMargin := interval.Point(2 * maxShare).Div(interval.Point(margin))
	k := third.Div(curve).Abs().Max(forMargin).Hi
	if radius > 0 && outer.Lo > 0 && outer.Hi < 1 && curve.Lo > 0 && interval.Point(k).Defined() {
		bound := b.share.FromFloat(k)
		b.served, b.kappa, b.shortStep = inner, bound.Neg().Hull(bound), b.share.Div(bound)
	}
}
