package figures

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
)

// axis is a range with ticks. A log axis is drawn as a linear one over exponents, because the log scale of
// gonum/plot panics on 0 and on a constant series.
type axis struct {
	label    string
	log      bool
	whole    bool // whether ticks keep to whole numbers
	reversed bool
	lo, hi   float64 // exponents on a log axis
	zero     bool    // whether the bottom of a log axis stands for 0
}

func linearAxis(label string, lo, hi float64) axis {
	if !(hi > lo) {
		hi = lo + 1
	}
	return axis{label: label, lo: lo, hi: hi}
}

// logAxis spans whole decades around the values. If one of them is 0, it adds a step at the bottom for that.
func logAxis(label string, values []float64) axis {
	a := axis{label: label, log: true, lo: math.Inf(1), hi: math.Inf(-1)}
	for _, v := range values {
		if v > 0 {
			const slop = 1e-9 // keeps a power of ten in its own decade
			a.lo, a.hi = min(a.lo, math.Floor(math.Log10(v)+slop)), max(a.hi, math.Ceil(math.Log10(v)-slop))
		} else {
			a.zero = true
		}
	}
	if a.lo > a.hi {
		a.lo, a.hi = 0, 0
	}
	if a.zero {
		step := max(niceStep(a.hi-a.lo+1), 1)
		a.lo = step*math.Floor(a.lo/step) - step
	}
	a.hi = max(a.hi, a.lo+1)
	return a
}

// place is the coordinate at which a value is drawn.
func (a axis) place(v float64) float64 {
	switch {
	case !a.log:
		return v
	case v > 0:
		return math.Log10(v)
	}
	return a.lo
}

// niceStep is the least of 1, 2 and 5 times a power of ten that crosses the span in six steps.
func niceStep(span float64) float64 {
	unit := math.Pow(10, math.Floor(math.Log10(span/6)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*unit*6 >= span {
			return factor * unit
		}
	}
	return 10 * unit
}

// ticks are written like 1e-3, as PNG output has no superscript minus.
func (a axis) ticks() (ticks []plot.Tick) {
	step := niceStep(a.hi - a.lo)
	if a.log || a.whole {
		step = max(step, 1)
	}
	if a.zero {
		ticks = append(ticks, plot.Tick{Value: a.lo, Label: "≈ 0"})
	}
	for i := math.Ceil(a.lo/step - 1e-9); i*step <= a.hi+step*1e-9; i++ {
		tick := plot.Tick{Value: i * step, Label: tickText(i * step)}
		switch {
		case a.zero && tick.Value < a.lo+step/2:
			continue
		case a.log && math.Abs(tick.Value) <= 2:
			tick.Label = tickText(math.Pow(10, tick.Value))
		case a.log:
			tick.Label = fmt.Sprintf("1e%.0f", tick.Value)
		}
		ticks = append(ticks, tick)
	}
	return ticks
}

func tickText(v float64) string {
	if v == 0 { // of either sign
		return "0"
	}
	return strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e-").Replace(strconv.FormatFloat(v, 'g', 5, 64))
}

func (a axis) apply(to *plot.Axis) {
	margin := (a.hi - a.lo) / 40 // keeps a line along an edge clear of the frame
	to.Min, to.Max, to.Padding = a.lo-margin, a.hi+margin, 0
	to.Label.Text, to.Label.TextStyle.Font, to.Label.Padding = a.label, sans(12), 4
	to.Tick.Marker, to.Tick.Label.Font, to.Tick.Length = plot.ConstantTicks(a.ticks()), sans(11), 4
	if a.reversed {
		to.Scale = plot.InvertedScale{Normalizer: plot.LinearScale{}}
	}
}
