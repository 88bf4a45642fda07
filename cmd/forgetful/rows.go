package main

import (
	"bufio"
	"io"
	"math"
	"math/big"
	"strconv"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/interval"
)

// format says how a kind of number is written.
type format[T any] struct {
	columns  []string // the suffix of each CSV column of one value
	json     []string // the text before, between and after those columns in JSON
	extra    string   // more JSON fields
	appendTo func(out []byte, v T, column int) []byte
}

var floatFormat = format[float64]{[]string{""}, []string{"", ""}, `,"certified":false`,
	func(out []byte, v float64, _ int) []byte { return strconv.AppendFloat(out, v+0, 'g', -1, 64) }}

var exactFormat = format[*big.Rat]{[]string{""}, []string{`"`, `"`}, "",
	func(out []byte, v *big.Rat, _ int) []byte { return append(out, interval.Text(v)...) }}

// certifiedFormat prints two more digits than were certified, so that rounding outward keeps within the width.
func certifiedFormat(digits int) format[interval.Big] {
	return format[interval.Big]{[]string{"_lo", "_hi"}, []string{`{"lo":"`, `","hi":"`, `"}`}, "",
		func(out []byte, v interval.Big, column int) []byte {
			whole := 0 // a large gap has digits before the point too
			if top := v.Log2Above(); top > 2 {
				whole = int(math.Ceil(float64(top) * math.Log10(2)))
			}
			return v.AppendBound(out, digits+2+whole, column == 1)
		}}
}

// rowWriter writes CSV with a header, or one JSON object a line. No field ever needs quoting.
type rowWriter struct {
	out           *bufio.Writer
	json, allGaps bool
	started       bool
	line          []byte
}

func newRowWriter(out io.Writer, asJSON, allGaps bool) *rowWriter {
	return &rowWriter{out: bufio.NewWriterSize(out, 1<<16), json: asJSON, allGaps: allGaps}
}

type field[T any] struct {
	name   string
	values []T
	list   bool
}

// writeRow takes the round in digits, since one that is leaped to may not fit in row.T.
func writeRow[T any](w *rowWriter, round []byte, row dynamics.Row[T], f format[T]) error {
	gaps := [...]T{row.Gap, row.Best, row.Average, row.Mean}
	fields := []field[T]{
		{"x", row.X, true}, {"y", row.Y, true}, {"gap", gaps[0:1], false},
		{"best_gap", gaps[1:2], false}, {"average_gap", gaps[2:3], false}, {"mean_gap", gaps[3:4], false},
	}
	if !w.allGaps {
		fields = fields[:3]
	}
	line := w.line[:0]
	if w.json {
		line = f.appendJSON(line, round, fields)
	} else {
		if !w.started {
			line = f.appendHeader(line, fields)
		}
		line = f.appendCSV(line, round, fields)
	}
	w.line, w.started = append(line, '\n'), true
	if len(w.line) > w.out.Available() { // the buffer must not cut a row in two, in case the process ends before the rest
		if err := w.out.Flush(); err != nil {
			return err
		}
	}
	_, err := w.out.Write(w.line)
	return err
}

func (f format[T]) appendHeader(out []byte, fields []field[T]) []byte {
	out = append(out, 't')
	for _, field := range fields {
		for i := range field.values {
			for _, suffix := range f.columns {
				out = append(out, ',')
				out = append(out, field.name...)
				if field.list {
					out = strconv.AppendInt(out, int64(i+1), 10)
				}
				out = append(out, suffix...)
			}
		}
	}
	return append(out, '\n')
}

func (f format[T]) appendCSV(out []byte, round []byte, fields []field[T]) []byte {
	out = append(out, round...)
	for _, field := range fields {
		for _, v := range field.values {
			for column := range f.columns {
				out = f.appendTo(append(out, ','), v, column)
			}
		}
	}
	return out
}

func (f format[T]) appendJSON(out []byte, round []byte, fields []field[T]) []byte {
	out = append(out, `{"t":"`...)
	out = append(out, round...)
	out = append(out, '"')
	for _, field := range fields {
		out = append(out, `,"`...)
		out = append(out, field.name...)
		out = append(out, `":`...)
		if field.list {
			out = append(out, '[')
		}
		for i, v := range field.values {
			if i > 0 {
				out = append(out, ',')
			}
			for column := range f.columns {
				out = f.appendTo(append(out, f.json[column]...), v, column)
			}
			out = append(out, f.json[len(f.columns)]...)
		}
		if field.list {
			out = append(out, ']')
		}
	}
	return append(append(out, f.extra...), '}')
}
