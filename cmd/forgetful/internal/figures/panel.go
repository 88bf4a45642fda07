package figures

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

type point struct{ x, y float64 }

type curve struct {
	style
	points []point
}

// label is text beside a point.
type label struct {
	at   point
	text string
	side side
}

// side is the direction from a point to its label.
type side struct{ dx, dy float64 }

var (
	left       = side{-1, 0}
	right      = side{1, 0}
	upperLeft  = side{-1, 1}
	upperRight = side{1, 1}
	lowerLeft  = side{-1, -1}
)

// panel is one pair of axes.
type panel struct {
	title  string
	x, y   axis
	region []point // a shaded polygon
	curves []curve
	labels []label
}

func (p *panel) add(s style, points ...point) { p.curves = append(p.curves, curve{s, points}) }

func (p *panel) mark(at point, text string, s side) {
	p.add(dot, at)
	p.labels = append(p.labels, label{at, text, s})
}

// values lists the coordinates of every curve, for fitting the axes.
func (p *panel) values() (xs, ys []float64) {
	for _, c := range p.curves {
		for _, at := range c.points {
			xs, ys = append(xs, at.x), append(ys, at.y)
		}
	}
	return xs, ys
}

func (p *panel) draw(c draw.Canvas) {
	frame := plot.New()
	frame.Title.Text, frame.Title.TextStyle.Font, frame.Title.Padding = p.title, sans(12), 6
	p.x.apply(&frame.X)
	p.y.apply(&frame.Y)
	frame.Add(p)
	frame.Draw(c)
}

// Plot implements [plot.Plotter].
func (p *panel) Plot(c draw.Canvas, frame *plot.Plot) {
	toX, toY := frame.Transforms(&c)
	place := func(points ...point) (placed []vg.Point) {
		for _, at := range points {
			placed = append(placed, vg.Point{X: toX(p.x.place(at.x)), Y: toY(p.y.place(at.y))})
		}
		return placed
	}
	c.FillPolygon(shaded.line.Color, place(p.region...))
	for _, tick := range p.y.ticks() {
		c.StrokeLine2(gridLine, c.Min.X, toY(tick.Value), c.Max.X, toY(tick.Value))
	}
	for _, curve := range p.curves {
		curve.draw(c, place(curve.points...))
	}
	for _, l := range p.labels {
		const distance = 6
		s := lettering()
		s.XAlign, s.YAlign = text.XAlignment(l.side.dx-1)/2, text.YAlignment(l.side.dy-1)/2
		c.FillText(s, place(l.at)[0].Add(vg.Point{X: distance * vg.Length(l.side.dx), Y: distance * 2 / 3 * vg.Length(l.side.dy)}), l.text)
	}
}

func (s style) draw(c draw.Canvas, points []vg.Point) {
	if s.line.Width > 0 {
		c.StrokeLines(s.line, c.ClipLinesXY(points)...)
	}
	for _, at := range points {
		c.DrawGlyph(s.glyph, at) // it skips a glyph that has no shape or is outside the canvas
	}
}
