package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/forgetful/proofs"
	"example.com/forgetful/proofs/result"
	"example.com/forgetful/theory"
)

type checkCmd struct {
	Statement string `arg:"" help:"Two formulas joined by <=, <, >= or >, in t, x, y, gap, best_gap, mean_gap, average_gap and the parameters."`
	From      string `default:"1" placeholder:"T" help:"The first round: a formula in the parameters and, on A_δ, T1, T2 and Texit. The default is 1."`
	Until     string `required:"" placeholder:"T" help:"The last round, likewise."`
	learnerFlags
	Delta *string  `placeholder:"D" help:"The parameter delta, as a value or LO..HI. Without --game, the game is A_δ."`
	Let   []string `sep:"none" placeholder:"NAME=LO..HI" help:"A parameter of your own, as a value or a range; repeat for several."`
	Game  string   `placeholder:"FILE" help:"Play this matrix of the x-player's losses, as in run. A literal may use the parameters, as in '[[a, 1/2], [0, 1]]'."`
	tableFlags
	searchFlags
	Name string `default:"check" placeholder:"NAME" help:"The claim's name in the results file. The default is check."`
	baselineFlag
	output
}

func (c *checkCmd) Run(s *session) error {
	line, err := c.line(s)
	if err != nil {
		return err
	}
	claim, setting, err := line.claim(c.Name)
	if err != nil {
		return err
	}
	budget, err := c.budget()
	if err != nil {
		return err
	}
	baseline, err := c.readBaseline()
	if err != nil {
		return err
	}
	baseline = ofClaim(baseline, claim.Name)
	if c.Baseline != "" && !slices.ContainsFunc(baseline, func(r proofs.Result) bool { return r.Statement == claim.Statement }) {
		return fmt.Errorf("%s has no result named %.40s about this statement and range", c.Baseline, claim.Name)
	}
	if err := c.check(); err != nil {
		return err
	}
	results, err := settle(s, claim, setting, budget)
	if err != nil {
		return err
	}
	if s.status = result.StatusOf(results, true); s.ctx.Err() != nil && s.status != result.Failed {
		s.status = interrupted // the cases that were cut short may have been the hard ones
	}
	return c.writeAgainst(s, baseline, c.output, results, func(results []proofs.Result) string { return checkTable(results[0], line) })
}

// settle certifies a claim that has no ranges, and searches any other. Up to half of the cases are corners.
func settle(s *session, claim *proofs.Claim, setting proofs.Setting, budget proofs.Budget) ([]proofs.Result, error) {
	request := proofs.Request{Claims: []*proofs.Claim{claim}}
	if !claim.Searchable() {
		return proofs.Verify(s.ctx, request)
	}
	const mostCorners = 32
	corners := mostCorners
	if budget.Checks > 0 {
		corners = min(budget.Checks/2, mostCorners)
	}
	budget.First = setting.Corners(corners)
	return s.search(request, budget)
}

// line gathers the flags, with the game read from wherever it is.
func (c *checkCmd) line(s *session) (line checkLine, err error) {
	line = checkLine{learners: c.learnerFlags, ranges: map[string]proofs.Range{}}
	line.Statement, line.From, line.Until = c.Statement, c.From, c.Until
	switch {
	case c.Algo == nil:
		return line, errors.New("missing flags: --algo=A")
	case c.Eta == nil:
		return line, errors.New("missing flags: --eta=H")
	case c.Delta == nil && c.Game == "":
		return line, errors.New("missing flags: --delta=D or --game=FILE")
	}
	if _, err := proofs.Named(c.Name); err == nil || strings.TrimSpace(c.Name) == "" {
		return line, fmt.Errorf("--name %.40q is empty, or is taken by a claim of the catalogue", c.Name)
	}
	if c.Delta != nil {
		if line.ranges["delta"], err = parseRange(*c.Delta, theory.DeltaRange.Check); err != nil {
			return line, fmt.Errorf("--delta: %w", err)
		}
	}
	if err := errors.Join(line.takeStep("eta", &line.learners.Eta), line.takeStep("y_eta", &line.learners.YEta)); err != nil {
		return line, err
	}
	for _, text := range c.Let {
		if err := line.let(text); err != nil {
			return line, fmt.Errorf("--let: %w", err)
		}
	}
	if c.Game == "" {
		return line, nil
	}
	err = line.readGame(s, gameFlags{c.Game, c.tableFlags}, c.JSON || c.Out != "")
	return line, err
}

// checkTable shows the one result.
func checkTable(r proofs.Result, line checkLine) string {
	counts := fmt.Sprintf("%d checked, %d undecided, %d with no round in range", r.Cases, r.Undecided, r.Empty)
	domain := r.Domain
	if _, ranges, random := strings.Cut(domain, "): "); random {
		domain = ranges
	}
	rows := [][]string{{"cases", counts}, {"parameters", domain}}
	if q := r.Tightest(); r.Verdict.Holds() && r.Margin != nil {
		rows = append(rows, []string{"tightest", fmt.Sprintf("%s = %s, a margin of %v", q.Quantity, q.Brief(true), q.Margin)})
	}
	if r.Witness != nil {
		rows = append(rows, []string{"witness", line.withoutTexts(*r.Witness).String()}, []string{"see it with", r.Witness.Command})
	}
	rows = append(rows, []string{"why", r.Reason})
	return fmt.Sprintf("%v: %s\n", r.Verdict, r.Statement) + align(slices.DeleteFunc(rows, func(row []string) bool { return row[1] == "" }))
}
