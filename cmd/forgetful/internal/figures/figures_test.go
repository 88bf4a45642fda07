package figures

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/xml"
	"errors"
	"image/png"
	"io"
	"math"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/plot/font"

	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

func at(t int64, x, y, gap float64) sample {
	return sample{t, interval.Point(x), interval.Point(y), interval.Point(gap)}
}

// texts parses an SVG, and lists the text that it shows.
func texts(t *testing.T, svg []byte) (shown []string) {
	t.Helper()
	require.NotContains(t, string(svg), "NaN")
	require.NotContains(t, string(svg), "Inf")
	for decoder := xml.NewDecoder(bytes.NewReader(svg)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return shown
		}
		require.NoError(t, err)
		if text, ok := token.(xml.CharData); ok && len(bytes.TrimSpace(text)) > 0 {
			shown = append(shown, string(text))
		}
	}
}

func TestThinningKeepsSpikes(t *testing.T) {
	const rounds, peak, dip = 300_000, 123_457, 123_461
	for _, logTime := range []bool{false, true} {
		e := extremes{rounds: rounds, logTime: logTime}
		for round := int64(1); round <= rounds; round++ {
			gap := 0.1 + math.Sin(float64(round))/100
			switch round {
			case peak:
				gap = 0.9
			case dip:
				gap = 1e-7
			}
			e.add(at(round, 0, 0, gap))
		}
		kept := e.samples()
		assert.Contains(t, kept, at(peak, 0, 0, 0.9))
		assert.Contains(t, kept, at(dip, 0, 0, 1e-7))
		assert.Equal(t, []int64{1, rounds}, []int64{kept[0].t, kept[len(kept)-1].t})
		assert.LessOrEqual(t, len(kept), 2*(buckets+1)+2)
	}
}

func TestOrbitOfManyLapsHasNoChordsAndStopsGrowing(t *testing.T) {
	var o orbit
	const rounds = 300_000
	for round := int64(1); round <= rounds; round++ {
		sin, cos := math.Sincos(float64(round) / 50)
		o.add(at(round, 0.5+0.4*cos, 0.5+0.4*sin, 0))
	}
	strokes := o.strokes()
	for _, stroke := range strokes {
		for i := 1; i < len(stroke); i++ {
			require.Less(t, math.Hypot(stroke[i].x.Lo-stroke[i-1].x.Lo, stroke[i].y.Lo-stroke[i-1].y.Lo), 0.02)
		}
	}
	kept := slices.Concat(strokes...)
	assert.Less(t, len(kept), 2*freeSteps)
	assert.EqualValues(t, rounds, kept[len(kept)-1].t)
}

func TestLogAxesTakeAnySeries(t *testing.T) {
	for name, gaps := range map[string][]float64{
		"zero": {0, 0, 0}, "constant": {0.1, 0.1, 0.1}, "one round": {0.25}, "reaches zero": {0.5, 1e-30, 0}, "extreme": {1e300, 1e-300},
	} {
		t.Run(name, func(t *testing.T) {
			run := []named{{"run", newTrace(int64(len(gaps)), true)}}
			for i, gap := range gaps {
				run[0].add(at(int64(i+1), 0.5, 0.5, gap))
			}
			f := Figure{panels: []panel{orbitPanel("", run), gapPanel("", run)}}
			y := f.panels[1].y
			for _, gap := range gaps {
				assert.True(t, y.lo-1e-9 <= y.place(gap) && y.place(gap) <= y.hi+1e-9, "%v is off the axis", gap)
				assert.True(t, gap == 0 || !y.zero || y.place(gap) > y.place(0), "%v is drawn as 0", gap)
			}
			assert.GreaterOrEqual(t, len(y.ticks()), 2)
			assert.Equal(t, slices.Contains(gaps, 0), slices.Contains(texts(t, f.SVG(Wide)), "≈ 0"))
			_, err := png.Decode(bytes.NewReader(f.PNG()))
			assert.NoError(t, err)
		})
	}
}

func TestThreeStages(t *testing.T) {
	var f Figure
	threeStages(t.Context(), &f, nil)
	for _, layout := range []Layout{Wide, Stacked} {
		assert.Subset(t, texts(t, f.SVG(layout)), []string{"T1 = 134", "T2 = 2633", "T3 = 5081, gap 0.427", "equilibrium", "bad region"})
	}
	assert.Contains(t, f.Caption, "M ≤ 0")
	assert.Contains(t, f.Caption, "outside the theorem's regime")
}

func TestOnlyTheLearnersThatRememberRebound(t *testing.T) {
	var f Figure
	forgetfulLearners(t.Context(), &f, nil)
	require.Empty(t, f.Notes)
	rebounds := func(c curve) (peaks []float64) {
		const calm = 0.01
		for i, p := range c.points[1:] {
			switch {
			case p.y > calm && c.points[i].y <= calm:
				peaks = append(peaks, p.y)
			case p.y > calm && len(peaks) > 0:
				peaks[len(peaks)-1] = max(peaks[len(peaks)-1], p.y)
			}
		}
		return peaks
	}
	curves := f.panels[0].curves
	assert.InDeltaSlice(t, []float64{0.49, 0.48, 0.47}, rebounds(curves[0]), 0.01)
	assert.Empty(t, rebounds(curves[1]))
	require.Len(t, rebounds(curves[2]), 3)
	assert.InDelta(t, 0.376, rebounds(curves[2])[0], 0.002)
	assert.IsDecreasing(t, rebounds(curves[2]))
}

func TestSweepHasBoundsOnlyInRegime(t *testing.T) {
	rows, err := sweep(t.Context(), theory.Euclidean())
	require.NoError(t, err)
	require.Equal(t, "1e-100", rows[len(rows)-1].delta)
	for _, row := range rows {
		delta, err := strconv.ParseFloat(row.delta, 64)
		require.NoError(t, err)
		assert.Equal(t, interval.Yes, interval.Point(0.37).Less(row.provedGap).And(row.provedGap.Less(row.peak)), row.delta)
		if delta > 7e-6 {
			assert.False(t, row.t2Bound.Defined() || row.c2.Defined(), row.delta)
			continue
		}
		assert.InEpsilon(t, 0.05/(3*0.1*0.5*delta), row.t2Bound.Center(), 1e-9)
		assert.Equal(t, interval.Yes, row.t2Bound.Less(row.t2).And(row.c2.Less(row.peak)), row.delta)
	}
}

func TestFormulasStayText(t *testing.T) {
	var f Figure
	variants(t.Context(), &f, []*theory.Regularizer{theory.MustParse("-x +\n x^2"), theory.MustParse("-x^2")})
	require.Len(t, f.Notes, 1)
	assert.Contains(t, f.Notes[0], "-x^2 is left out: not convex")
	rows, err := csv.NewReader(bytes.NewReader(f.CSV())).ReadAll()
	require.NoError(t, err)
	assert.Equal(t, []string{"OFTRL with -x + x^2", "1", "0.5", "0.5", "0.5", "0.5"}, rows[1][:6])

	f.legend[0].text = `</text><script>&"`
	assert.Contains(t, texts(t, f.SVG(Wide)), f.legend[0].text)
}

func TestLongNamesFitTheLegend(t *testing.T) {
	long := key{text: string(bytes.Repeat([]byte("x^2 + "), 600))}
	for _, row := range legendRows([]key{long, {text: "short"}, long}, panelWidth) {
		assert.LessOrEqual(t, widthOf(row), panelWidth)
	}
}

// A PNG silently drops any letter that the font lacks.
func TestFontHasOurLetters(t *testing.T) {
	face := font.DefaultCache.Lookup(sans(12), 12)
	for _, letter := range "₁₂δη′≈×·…" {
		glyph, err := face.Face.GlyphIndex(nil, letter)
		require.NoError(t, err)
		assert.NotZero(t, glyph, "%c", letter)
	}
}

func TestAllStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := All(ctx, theory.Builtins())
	assert.ErrorIs(t, err, context.Canceled)
}
