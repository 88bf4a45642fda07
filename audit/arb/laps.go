package main

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"strconv"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/dynamics/lap"
	"example.com/forgetful/interval"
)

// parameter is a decimal of three digits from lo to hi.
func (a *audit) parameter(lo, hi float64) *big.Rat {
	return interval.MustParse(strconv.FormatFloat(a.logUniform(lo, hi), 'e', 2, 64))
}

func shortLap(a *audit) {
	if a.oneIn(6) {
		a.lap(pick(a, steepRoots...), 0, 600)
	} else {
		a.lap(pick(a, closedForms...), pick[float64](a, 0, 300), 8000)
	}
}

func longLap(a *audit) { a.lap(closedForms[a.turn%len(closedForms)], 50_000, 120_000) }

// lap draws δ and η until a lap takes between least and most rounds, and writes its cases.
func (a *audit) lap(r regularizer, least, most float64) {
	for {
		delta, eta := a.parameter(1/most, 0.5), a.parameter(0.01, 4)
		if a.oneIn(8) {
			eta = big.NewRat(1, pick[int64](a, 1, 2, 4)) // Euclidean has near ties here
		}
		rough, err := lap.New(lap.OFTRL(r.Regularizer, delta, eta), 1e-5).Leg(context.Background(), lap.StageIII)
		if err != nil || rough.End().Number().Lo < least || rough.End().Number().Hi > most {
			continue
		}
		// The last part is how far Arb must step.
		id := fmt.Sprintf("%s;%v;%v;%d", r.text, delta, eta, int(rough.End().Number().Hi)+2)
		s, err := lap.First(context.Background(), lap.OFTRL(r.Regularizer, delta, eta))
		if err != nil {
			a.emit("refused", id)
			return
		}
		for stage, time := range []interval.Float{s.Ts, s.T1, s.T2, s.Texit} {
			a.emit("time", id, lap.Stage(stage), showFloat(time))
		}
		a.emit("peak", id, showFloat(s.PeakGap))
		for _, tolerance := range []float64{a.logUniform(1e-3, 1e-1), a.logUniform(1e-6, 1e-3), a.logUniform(1e-10, 1e-6)} {
			l := lap.New(lap.OFTRL(r.Regularizer, delta, eta), tolerance)
			if first := l; a.oneIn(3) { // a refined lap takes its first rounds at high precision
				_ = first.Refine(func(finer *lap.Lap) error {
					if l = finer; l == first {
						return dynamics.ErrTooWide
					}
					return nil
				})
			}
			for stage := lap.Warmup; stage <= lap.StageIII; stage++ {
				if stage != lap.Warmup || s.Ts.Defined() {
					a.leg(id, l, stage)
				}
			}
		}
		return
	}
}

func (a *audit) leg(id string, l *lap.Lap, stage lap.Stage) {
	leg, err := l.Leg(context.Background(), stage)
	if err != nil {
		a.emit("refused", id, stage)
		return
	}
	write := func(where string, r lap.Round) {
		show := func(q lap.Quantity) string { return showFloat(leg.At(q, r)) }
		a.emit("box", id, stage, where, show(lap.ArgumentX), show(lap.ArgumentY), show(lap.LossX), show(lap.LossY))
	}
	a.emit("time", id, stage, showFloat(leg.End().Number()))
	a.emit("length", id, stage, showFloat(leg.Length()))
	write("end", leg.End())
	last := max(leg.Length().Lo-1, 0)
	for range 8 {
		from := math.Floor(pick(a, 0, last, last+1, last*a.Float64(), last*a.Float64(), last*a.Float64(), last*a.Float64()))
		write(fmt.Sprintf("%.0f,%.0f", from, from), leg.Start().Plus(new(big.Rat).SetFloat64(from)))
	}
}
