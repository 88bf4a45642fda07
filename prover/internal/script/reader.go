package script

import (
	_ "embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/forgetful/internal/suggest"
	"example.com/forgetful/prover/kernel"
)

//go:embed prelude.proof
var prelude string

// Limits on a script.
const (
	maxBytes = 128 << 10 // in all its files
	maxDepth = 100
	maxRanks = 8
	maxHints = 40
	maxLines = 2000    // to prove
	maxWork  = 1 << 24 // the sizes of its terms, added up
	termWork = 64      // for each term besides its size, which may be 0

	maxComparisons = 200 // in one formula, with its abbreviations written out
)

// Open finds a file that a script imports.
type Open func(name string) (io.ReadCloser, error)

// reader holds the names that are in scope.
type reader struct {
	*tokens
	script *Script
	open   Open

	names      map[string]*Symbol
	conditions map[string]condition
	facts      map[string]*Fact
	variables  map[string]kernel.Symbol // of the statement being read
	automatic  []*Fact
	example    example
	spellings  []spelling

	finished                  map[string]bool // for each import, whether it has been read to its end
	bytes, depth, lines, work int
	comparisons               int // in the formula being read
}

// condition is a name for a formula.
type condition struct {
	formula     kernel.Formula
	parameters  []kernel.Symbol
	comparisons int
}

func newReader(s *Script, source *tokens) *reader {
	b := kernel.Builtins()
	return &reader{
		tokens:     source,
		script:     s,
		names:      map[string]*Symbol{"floor": {Symbol: b.Floor}, "max": {Symbol: b.Max}, "min": {Symbol: b.Min}},
		conditions: map[string]condition{},
		facts:      map[string]*Fact{},
		variables:  map[string]kernel.Symbol{},
		finished:   map[string]bool{},
	}
}

// Read reads a script, after the prelude. Its errors name the file and the line.
func Read(file string, source io.Reader, open Open) (_ *Script, err error) {
	s := &Script{File: file, Round: kernel.Variable("t", kernel.Integer), symbols: map[kernel.Symbol]*Symbol{}}
	r := newReader(s, tokensOf("prelude", prelude))
	r.open = open
	defer r.catch(&err)
	r.items()
	if r.tokens, err = r.load(file, source); err != nil {
		return nil, err
	}
	r.items()
	r.checkRecursion()
	r.meetHypotheses()
	return s, nil
}

func (r *reader) catch(err *error) {
	switch stop := recover().(type) {
	case nil:
	case malformed:
		*err = stop.error
	case error:
		if !errors.Is(stop, kernel.ErrTooLarge) {
			panic(stop)
		}
		*err = fmt.Errorf("%s: %w", Place{r.file, r.list[max(r.next-1, 0)].line}, stop)
	default:
		panic(stop)
	}
}

func (r *reader) load(file string, source io.Reader) (*tokens, error) {
	decoded := transform.NewReader(source, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
	text, err := io.ReadAll(io.LimitReader(decoded, maxBytes+1))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	if r.bytes += len(text); r.bytes > maxBytes {
		return nil, fmt.Errorf("%s: a proof and its imports are limited to %d KiB", file, maxBytes>>10)
	}
	return tokensOf(file, string(text)), nil
}

func (r *reader) items() {
	for r.peek().class != endOfFile {
		r.variables = map[string]kernel.Symbol{"t": r.script.Round}
		switch {
		case r.accept("import"):
			r.commas(r.importFile)
		case r.accept("real"):
			r.commas(func() { r.declare(kernel.Real) })
		case r.accept("integer"):
			r.commas(func() { r.declare(kernel.Integer) })
		case r.accept("function"):
			r.commas(r.function)
		case r.accept("state"):
			r.commas(r.state)
		case r.accept("let"):
			r.define(Abbreviation)
		case r.accept("define"):
			r.define(Definition)
		case r.accept("recursion"):
			r.recursion()
		case r.accept("assume"):
			r.assume()
		case r.accept("using"):
			r.commas(r.using)
		case r.accept("lemma"):
			r.lemma(Lemma)
		case r.accept("theorem"):
			r.lemma(Theorem)
		case r.accept("phase"):
			r.phase()
		case r.accept("example"):
			r.commas(r.choose)
		default:
			r.unexpected("a keyword, such as let, assume, lemma, phase or theorem")
		}
	}
}

func (r *reader) importFile() {
	name := r.title() + ".proof"
	if finished, seen := r.finished[name]; finished {
		return
	} else if seen {
		r.fail("%s imports itself", name)
	}
	source, err := r.open(name)
	if errors.Is(err, fs.ErrNotExist) {
		r.fail("there is no %s to import, beside this file or among the project's own", name)
	} else if err != nil {
		r.fail("%w", err)
	}
	imported, err := r.load(name, source)
	if err = errors.Join(err, source.Close()); err != nil {
		r.fail("%w", err)
	}
	outer := r.tokens
	r.tokens, r.finished[name] = imported, false
	r.items()
	r.tokens, r.finished[name] = outer, true
}

// unused refuses a name that has a meaning already.
func (r *reader) unused(name string) string {
	_, isCondition := r.conditions[name]
	_, isVariable := r.variables[name]
	if isCondition || isVariable || r.names[name] != nil || r.facts[name] != nil {
		r.fail("the name %s is taken", name)
	}
	return name
}

func (r *reader) termNames() []string {
	return slices.Concat(slices.Sorted(maps.Keys(r.variables)), slices.Sorted(maps.Keys(r.names)), slices.Sorted(maps.Keys(r.conditions)))
}

func (r *reader) unknown(what, name string, known []string) {
	if best, ok := suggest.Closest(name, known); ok {
		r.fail("%w", suggest.Instead(what, name, best))
	}
	r.fail("unknown %s %.30q", what, name)
}

// parameters reads an optional list such as (a, integer n), and puts it in scope.
func (r *reader) parameters() (parameters []kernel.Symbol) {
	r.variables = map[string]kernel.Symbol{"t": r.script.Round}
	if !r.accept("(") {
		return nil
	}
	r.commas(func() {
		sort := kernel.Real
		if r.accept("integer") {
			sort = kernel.Integer
		}
		variable := kernel.Variable(r.unused(r.name()), sort)
		r.variables[variable.Name()] = variable
		parameters = append(parameters, variable)
	})
	r.expect(")")
	return parameters
}

// withRound adds t to the parameters if it is among the variables used.
func (r *reader) withRound(parameters, used []kernel.Symbol) []kernel.Symbol {
	if slices.Contains(used, r.script.Round) {
		return append(parameters, r.script.Round)
	}
	return parameters
}

// Restate reads a formula in the variables of a fact. It may use the declared symbols, but none of the script's
// abbreviations, so its meaning does not depend on theirs.
func (s *Script) Restate(f *Fact, text string) (_ kernel.Formula, err error) {
	r := newReader(s, tokensOf("restatement", text))
	defer r.catch(&err)
	for _, symbol := range s.Symbols {
		if symbol.Role == Declared {
			r.names[symbol.Name()] = symbol
		}
	}
	for _, variable := range f.Variables {
		r.variables[variable.Name()] = variable
	}
	restated := r.formula()
	if r.peek().class != endOfFile {
		r.unexpected("the end")
	}
	return restated, nil
}
