package figures

import (
	"bytes"
	"image/color"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// Layout says how panels are arranged.
type Layout uint8

// Wide puts the panels side by side, and Stacked one above another, for a narrow screen.
const (
	Wide Layout = iota
	Stacked
)

// Sizes, in points.
const (
	leastWidth  vg.Length = 780 // of a wide figure
	panelWidth  vg.Length = 300
	panelHeight vg.Length = 260
	inset       vg.Length = 8
	keyHeight   vg.Length = 18
	keySwatch   vg.Length = 26
)

// SVG draws the figure.
func (f *Figure) SVG(layout Layout) []byte {
	canvas := vgsvg.New(f.size(layout))
	f.draw(draw.New(canvas), layout)
	var out bytes.Buffer
	_, _ = canvas.WriteTo(&out) // a bytes.Buffer never fails
	// Arial and Helvetica have the widths of Liberation Sans, which many readers lack.
	return bytes.ReplaceAll(out.Bytes(), []byte("font-family:Liberation Sans"), []byte("font-family:Liberation Sans,Arial,Helvetica,sans-serif"))
}

// PNG draws the figure with its panels side by side.
func (f *Figure) PNG() []byte {
	canvas := vgimg.NewWith(vgimg.UseWH(f.size(Wide)), vgimg.UseDPI(144))
	f.draw(draw.New(canvas), Wide)
	var out bytes.Buffer
	_, _ = vgimg.PngCanvas{Canvas: canvas}.WriteTo(&out) // a bytes.Buffer never fails
	return out.Bytes()
}

func (f *Figure) tiles(layout Layout) draw.Tiles {
	tiles := draw.Tiles{Rows: 1, Cols: len(f.panels), PadX: 2 * inset, PadY: 2 * inset, PadTop: inset, PadBottom: inset, PadLeft: inset, PadRight: inset}
	if layout == Stacked {
		tiles.Rows, tiles.Cols = tiles.Cols, tiles.Rows
	}
	return tiles
}

func (f *Figure) size(layout Layout) (width, height vg.Length) {
	tiles := f.tiles(layout)
	if width = panelWidth * vg.Length(tiles.Cols); layout == Wide {
		width = max(width, leastWidth)
	}
	return width, panelHeight*vg.Length(tiles.Rows) + vg.Length(len(legendRows(f.legend, width)))*keyHeight + inset/2
}

func (f *Figure) draw(c draw.Canvas, layout Layout) {
	c.SetColor(color.White)
	c.Fill(c.Path())
	rows := legendRows(f.legend, c.Size().X)
	tiles := f.tiles(layout)
	tiles.PadBottom += vg.Length(len(rows)) * keyHeight
	for i := range f.panels {
		f.panels[i].draw(tiles.At(c, i%tiles.Cols, i/tiles.Cols))
	}
	for i, row := range rows {
		drawKeys(c, row, c.Min.Y+vg.Length(len(rows)-i)*keyHeight-inset/2)
	}
}
