package main

import (
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"example.com/forgetful/dynamics/lap"
	"example.com/forgetful/internal/decimal"
	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	"example.com/forgetful/proofs/result"
	"example.com/forgetful/theory"
)

// numbers is a list with commas between its values.
type numbers []proofs.Number

func (n *numbers) UnmarshalText(text []byte) error {
	for part := range strings.SplitSeq(string(text), ",") {
		value, err := interval.Parse(part)
		if err != nil {
			return err
		}
		*n = append(*n, proofs.Number{Rat: value})
	}
	return nil
}

// maxSweep limits the pairs of one sweep.
const maxSweep = 100_000

// pairs has every δ with every η, in the order in which they were given.
func (c *stagesCmd) pairs() (pairs []lap.Pair, err error) {
	etas := []*string{nil}
	if c.Eta != nil {
		etas = nil
		for eta := range strings.SplitSeq(*c.Eta, ",") {
			etas = append(etas, &eta)
		}
	}
	if len(c.Delta)*len(etas) > maxSweep {
		return nil, fmt.Errorf("a sweep is limited to %d pairs of δ and η", maxSweep)
	}
	for _, delta := range c.Delta {
		for _, eta := range etas {
			flags := c.learnerFlags
			flags.Eta = eta
			pair, err := flags.pair(delta.Rat, nil)
			if err != nil {
				return nil, err
			}
			pairs = append(pairs, pair)
		}
	}
	return pairs, nil
}

// sweepRow is the stages of one pair.
type sweepRow struct {
	stagesJSON
	// Undecided says why some of the values are missing, where null would otherwise mean never.
	Undecided string `json:"undecided,omitempty"`
}

// sweep works on all cores. A pair that is undecided keeps its row, and so does not cost the others.
func (c *stagesCmd) sweep(s *session, pairs []lap.Pair) error {
	if c.Laps > 0 && !c.JSON {
		return errors.New("a row has no room for --laps; use --json")
	}
	rows := make([]sweepRow, len(pairs))
	bar := s.progress(int64(len(pairs)), "pairs")
	workers, ctx := errgroup.WithContext(s.ctx)
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, pair := range pairs {
		workers.Go(func() (err error) {
			defer bar.add(1)
			rows[i], err = c.row(ctx, pair)
			return err
		})
	}
	err := workers.Wait()
	if bar.clear(); err != nil {
		return err
	}
	for _, row := range rows {
		if row.Undecided == "" {
			continue
		}
		s.note("δ = %s, η = %s: %s", row.Delta, row.Eta, row.Undecided)
		if !row.stagesKnown || c.Laps > 0 { // as for one pair
			s.status = result.Inconclusive
		}
	}
	switch {
	case c.JSON:
		return writeLines(s, rows)
	case c.CSV:
		return csv.NewWriter(s.out).WriteAll(sweepCSV(rows))
	}
	return s.print(false, nil, sweepTable(rows))
}

func (c *stagesCmd) row(ctx context.Context, pair lap.Pair) (sweepRow, error) {
	if err := ctx.Err(); err != nil {
		return sweepRow{}, err
	}
	stages, err := c.stages(ctx, pair)
	if errors.Is(err, theory.ErrUndecided) {
		return sweepRow{stages, err.Error()}, nil
	}
	return sweepRow{stagesJSON: stages}, err
}

func writeLines(s *session, rows []sweepRow) error {
	encoder := json.NewEncoder(s.out)
	encoder.SetEscapeHTML(false)
	for _, row := range rows {
		if err := encoder.Encode(row); err != nil {
			return err
		}
	}
	return nil
}

var sweepColumns = []string{"Ts", "T1", "T2", "Texit", "peak_gap", "lap_peak"}

// values are in the order of sweepColumns.
func (r sweepRow) values() []*interval.Enclosure {
	return []*interval.Enclosure{r.Ts, r.T1, r.T2, r.Texit, r.PeakGap, r.LapPeak}
}

// sweepCSV leaves the cells of a missing value empty.
func sweepCSV(rows []sweepRow) [][]string {
	header := []string{"reg", "delta", "eta", "in_regime"}
	for _, name := range sweepColumns {
		header = append(header, name+"_lo", name+"_hi")
	}
	records := [][]string{append(header, "undecided")}
	for _, r := range rows {
		reg := r.Reg
		if strings.ContainsAny(reg[:1], "+-") { // a spreadsheet would run it
			reg = "(" + reg + ")"
		}
		record := []string{reg, r.Delta.String(), r.Eta.String(), strconv.FormatBool(r.InRegime)}
		for _, value := range r.values() {
			if value == nil {
				value = new(interval.Enclosure)
			}
			record = append(record, value.Lo, value.Hi)
		}
		records = append(records, append(record, strconv.FormatBool(r.Undecided != "")))
	}
	return records
}

func sweepTable(rows []sweepRow) string {
	const shownDigits = 5
	table := [][]string{slices.Concat([]string{"reg", "δ", "η", "in regime"}, sweepColumns[:4], []string{"peak gap", "lap peak"})}
	for _, r := range rows {
		cells := []string{r.Reg, r.Delta.String(), r.Eta.String(), map[bool]string{true: "yes", false: "no"}[r.InRegime]}
		for i, value := range r.values() {
			switch {
			case value != nil && value.Lo == value.Hi:
				cells = append(cells, value.Lo)
			case value != nil:
				cells = append(cells, decimal.Shorten(*value, shownDigits).String())
			case !r.stagesKnown || r.Undecided != "" && sweepColumns[i] == "lap_peak":
				cells = append(cells, "undecided")
			default:
				cells = append(cells, "none")
			}
		}
		table = append(table, cells)
	}
	return align(table)
}
