package lap

import (
	"math"
	"math/big"

	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// opening takes a lap's first rounds at high precision. Ties and near ties are real there: with the Euclidean
// regularizer and η = ½, x⁴ = ¾ − 0.44δ.
type opening struct {
	*Trajectory
	length int
}

func newOpening(reg *theory.Regularizer, delta, eta *big.Rat, length int) opening {
	// Each round may lose a few bits, and more with a large step.
	perRound := 1 + math.Log2(1+4*interval.FloatOf(eta).Hi)
	prec := uint(delta.Denom().BitLen()-delta.Num().BitLen()) + 96 + uint(min(float64(length)*perRound, 4096))
	return opening{NewTrajectory(reg, delta, eta, prec), length}
}

func (o opening) met(round interval.Float, stage Stage) interval.Truth {
	return o.Meets(int(round.Lo), stage)
}

// step rounds one more round outward.
func (o opening) step(s section) (block, section) {
	r := o.At(int(s.round.Lo))
	var box ranges
	var next state
	for i := range box.A {
		box.A[i], box.Loss[i] = r.A[i].Float(), r.Loss[i].Float()
		next.sum[i], next.last[i] = r.Sum[i].Float(), box.Loss[i]
	}
	b, _ := step(s.state, box)
	return b, section{next, interval.Point(float64(r.T + 1)), r.T < o.length}
}
