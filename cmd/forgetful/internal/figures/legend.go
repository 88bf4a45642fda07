package figures

import (
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// key is an entry of the legend, which stands below the panels so that it hides no data.
type key struct {
	style
	text string
}

func (k key) width() vg.Length { return keySwatch + lettering().Width(k.text) + 3*inset }

func widthOf(row []key) (width vg.Length) {
	for _, k := range row {
		width += k.width()
	}
	return width
}

// legendRows wraps the keys, and cuts short any that is too long for a row.
func legendRows(keys []key, width vg.Length) (rows [][]key) {
	for _, k := range keys {
		letters := []rune(k.text)
		for n := min(len(letters), 200); k.width() > width; n-- {
			k.text = string(letters[:n]) + "…"
		}
		if len(rows) == 0 || widthOf(rows[len(rows)-1])+k.width() > width {
			rows = append(rows, nil)
		}
		rows[len(rows)-1] = append(rows[len(rows)-1], k)
	}
	return rows
}

// drawKeys centres one row of the legend.
func drawKeys(c draw.Canvas, row []key, y vg.Length) {
	x := c.Center().X - widthOf(row)/2 + inset
	for _, k := range row {
		style{line: k.line}.draw(c, []vg.Point{{X: x, Y: y}, {X: x + keySwatch, Y: y}})
		c.DrawGlyph(k.glyph, vg.Point{X: x + keySwatch/2, Y: y})
		c.FillText(lettering(), vg.Point{X: x + keySwatch + inset/2, Y: y + 1}, k.text)
		x += k.width()
	}
}
