// Package figures draws certified runs, as SVG or PNG, and gives the enclosures behind each drawing as CSV.
//
// [All] computes the figures of the report, and [OfMatch] the figure of any one match. A line passes through the
// midpoints of the enclosures. No verdict rests on a drawing, so the layout uses plain float64.
package figures
