package main

import (
	"encoding"
	"fmt"
	"math/big"
	"os"
	"reflect"
	"slices"

	"github.com/alecthomas/kong"

	"example.com/forgetful/cmd/forgetful/internal/atomicfile"
	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	"example.com/forgetful/proofs/catalogue"
	"example.com/forgetful/proofs/result"
)

// checkRepeats refuses a second value for a flag that holds one, since the parser would drop the first.
func checkRepeats(command *kong.Context) error {
	seen := map[*kong.Flag]bool{}
	for _, step := range command.Path {
		flag := step.Flag
		if flag == nil || flag.IsBool() || accumulates(flag.Target.Type()) {
			continue
		}
		if seen[flag] {
			return fmt.Errorf("--%s is given twice, and takes one value", flag.Name)
		}
		seen[flag] = true
	}
	return nil
}

// accumulates reports whether each use of a flag adds to the earlier ones. A list that is read from one text does not.
func accumulates(t reflect.Type) bool {
	isList := t.Kind() == reflect.Slice || t.Kind() == reflect.Map
	return isList && !reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
}

// count is a whole number, which may be written as 1e6.
type count int64

func (c *count) UnmarshalText(text []byte) error {
	n, err := interval.Parse(string(text))
	switch {
	case err != nil:
		return err
	case !n.IsInt() || n.Sign() <= 0:
		return fmt.Errorf("%.40q is not a positive whole number", text)
	case n.Cmp(big.NewRat(1e18, 1)) > 0:
		n = big.NewRat(1e18, 1) // past every limit, whose own message follows
	}
	*c = count(n.Num().Int64())
	return nil
}

// regularizers is a repeated flag. It reads its own values, since the parser's lists refuse one such as -log(x).
type regularizers []*proofs.Subject

func (r *regularizers) Decode(ctx *kong.DecodeContext) error {
	var text string
	subject := new(proofs.Subject)
	if err := ctx.Scan.PopValueInto("regularizer", &text); err != nil {
		return err
	}
	if err := subject.UnmarshalText([]byte(text)); err != nil {
		return err
	}
	if !slices.ContainsFunc(*r, func(s *proofs.Subject) bool { return s.String() == subject.String() }) {
		*r = append(*r, subject)
	}
	return nil
}

// selection picks regularizers and claims.
type selection struct {
	Reg   regularizers `sep:"none" placeholder:"R" help:"A regularizer; repeat for several. ${reg}"`
	Claim []string     `placeholder:"PREFIX" help:"Only claims whose names start with this, such as stage2 or talk.memory. The default is all of them or, with --reg, the proof of the theorem."`
}

func (sel selection) request(s *session) (proofs.Request, error) {
	if len(sel.Claim) == 0 {
		return proofs.Request{Claims: catalogue.For(sel.Reg), Subjects: sel.Reg}, nil
	}
	claims, err := catalogue.Select(sel.Claim...)
	if err != nil {
		return proofs.Request{}, err
	}
	if len(sel.Reg) > 0 && !slices.ContainsFunc(claims, (*proofs.Claim).PerRegularizer) {
		s.note("--reg does not apply to these claims, which name their own regularizers or have none")
		return proofs.Request{Claims: claims}, nil
	}
	return proofs.Request{Claims: claims, Subjects: sel.Reg}, nil
}

// output says how results are shown and kept.
type output struct {
	JSON bool   `help:"Print the results file in place of the table."`
	Long bool   `help:"Print each result in full: statement, domain, inequalities and witness."`
	Out  string `placeholder:"FILE" help:"Also write the results file here, atomically."`
}

func (o output) check() error {
	if o.Out == "" {
		return nil
	}
	return atomicfile.Check(o.Out)
}

func (o output) write(s *session, results []proofs.Result, table func([]proofs.Result) string) error {
	text, err := result.Encode(results)
	if err == nil && o.Out != "" {
		err = atomicfile.Write(o.Out, text)
	}
	if err != nil {
		return err
	}
	switch {
	case o.JSON:
		return s.print(false, nil, string(text))
	case o.Long:
		table = longList
	}
	return s.print(false, nil, table(results))
}

// baselineFlag holds results to earlier ones.
type baselineFlag struct {
	Baseline string `placeholder:"FILE" help:"Fail if a result is missing or worse than in this results file."`
}

func (b baselineFlag) readBaseline() ([]proofs.Result, error) {
	if b.Baseline == "" {
		return nil, nil
	}
	return readResults(b.Baseline)
}

// writeAgainst writes the results, and fails if any is worse than in the baseline.
func (b baselineFlag) writeAgainst(s *session, baseline []proofs.Result, o output, results []proofs.Result, table func([]proofs.Result) string) error {
	regressions := result.Regressions(baseline, results)
	if len(regressions) > 0 {
		s.status = result.Failed
		if sameFile(o.Out, b.Baseline) {
			o.Out = "" // a worse run must not become the baseline that it failed
		}
	}
	err := o.write(s, results, table)
	for _, line := range regressions {
		s.note("worse than the baseline: %s", line)
	}
	return err
}

func readResults(path string) ([]proofs.Result, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	results, err := result.Read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return results, nil
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
