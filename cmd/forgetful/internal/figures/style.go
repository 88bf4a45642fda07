package figures

import (
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// style is how a curve looks. It may have a line, a glyph at each point, or both.
type style struct {
	line  draw.LineStyle
	glyph draw.GlyphStyle
}

// okabeIto is the palette of Okabe and Ito, without its yellow, which is faint on white.
var okabeIto = []color.Color{
	color.RGBA{0x00, 0x72, 0xB2, 0xFF}, color.RGBA{0xD5, 0x5E, 0x00, 0xFF}, color.RGBA{0x00, 0x9E, 0x73, 0xFF},
	color.RGBA{0xCC, 0x79, 0xA7, 0xFF}, color.RGBA{0xE6, 0x9F, 0x00, 0xFF}, color.RGBA{0x56, 0xB4, 0xE9, 0xFF}, color.Black,
}

var dashes = [][]vg.Length{nil, {6, 2.5}, {1.5, 1.8}, {6, 2, 1.5, 2}}

// series is the style of the ith curve. Dashes repeat what the colour says.
func series(i int) style {
	return style{line: draw.LineStyle{Color: okabeIto[i%len(okabeIto)], Width: 1.4, Dashes: dashes[i%len(dashes)]}}
}

func (s style) with(shape draw.GlyphDrawer, radius vg.Length) style {
	s.glyph = draw.GlyphStyle{Color: s.line.Color, Shape: shape, Radius: radius}
	return s
}

var (
	grey        = color.Gray{0x60}
	dot         = style{glyph: draw.GlyphStyle{Color: color.Black, Shape: draw.CircleGlyph{}, Radius: 2.8}}
	equilibrium = style{glyph: draw.GlyphStyle{Color: color.Black, Shape: draw.RingGlyph{}, Radius: 4}}
	shaded      = style{line: draw.LineStyle{Color: color.RGBA{0xF8, 0xE3, 0xB0, 0xFF}, Width: 10}}
	gridLine    = draw.LineStyle{Color: color.Gray{0xE6}, Width: 0.5}
)

func sans(size vg.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}

func lettering() text.Style {
	return text.Style{Color: color.Black, Font: sans(12), YAlign: draw.YCenter, Handler: plot.DefaultTextHandler}
}
