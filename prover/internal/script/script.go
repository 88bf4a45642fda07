// Package script reads proof files. It gives each name its meaning and lists what is to be proved, but proves nothing.
package script

import (
	"fmt"
	"slices"

	"example.com/forgetful/prover/internal/search"
	"example.com/forgetful/prover/kernel"
)

// Script is a file together with those that it imports.
type Script struct {
	File    string
	Round   kernel.Symbol // t
	Symbols []*Symbol     // in the order written
	Facts   []*Fact       // likewise. A fact's index is its number as a premise
	// Arguments lists all that there is to prove.
	Arguments []*Argument

	symbols map[kernel.Symbol]*Symbol
}

// Symbol returns what the script knows of s, which is nil for a variable or a symbol of arithmetic.
func (s *Script) Symbol(symbol kernel.Symbol) *Symbol { return s.symbols[symbol] }

// Results lists the theorems of the file itself or, if it has none, its lemmas and phases.
func (s *Script) Results() []*Fact {
	own := func(kinds ...Kind) []*Fact {
		return slices.DeleteFunc(slices.Clone(s.Facts), func(f *Fact) bool {
			return f.Place.File != s.File || !slices.Contains(kinds, f.Kind)
		})
	}
	if theorems := own(Theorem); len(theorems) > 0 {
		return theorems
	}
	return own(Lemma, During)
}

// Mentioned lists the symbols on which the meaning of the formulas depends, in the order written.
func (s *Script) Mentioned(formulas ...kernel.Formula) []*Symbol {
	found := map[*Symbol]bool{}
	var visit func(kernel.Term) kernel.Term
	visit = func(t kernel.Term) kernel.Term {
		symbol, args := t.Parts()
		for _, arg := range args {
			visit(arg)
		}
		if known := s.symbols[symbol]; known != nil {
			found[known] = true
		}
		return t
	}
	kernel.And(formulas...).Map(visit)
	for _, symbol := range slices.Backward(s.Symbols) { // a meaning has only earlier symbols
		switch {
		case !found[symbol]:
		case symbol.Role == End:
			visit(symbol.Phase.From)
			symbol.Phase.Until.Map(visit)
		default:
			visit(symbol.Body)
		}
	}
	return slices.DeleteFunc(slices.Clone(s.Symbols), func(symbol *Symbol) bool { return !found[symbol] })
}

// Place is a line of a file.
type Place struct {
	File string
	Line int
}

func (p Place) String() string { return fmt.Sprintf("%s:%d", p.File, p.Line) }

// Role is how a symbol gets its meaning.
type Role uint8

// The roles.
const (
	Declared     Role = iota // a constant or function, known only through hypotheses
	State                    // a sequence that the recursion fixes
	Abbreviation             // written with let
	Definition               // written with define
	End                      // the round in which a phase ends
)

// Symbol is a name for a term.
type Symbol struct {
	kernel.Symbol
	Role       Role
	Parameters []kernel.Symbol // of an abbreviation or definition. The round is last, if it is one
	Body       kernel.Term     // likewise
	Phase      *Phase          // of an end
	// Whole says that a declared integer is one. The kernel knows that from the sort, so it is no premise.
	Whole *Fact

	timed bool // its last argument is a round, and is t if left out
	reach reach
}

// Kind is where a fact comes from.
type Kind uint8

// The kinds.
const (
	Hypothesis Kind = iota
	Recursion
	Lemma
	Theorem
	During // what holds in each round of a phase
	Ended  // what holds of its end
)

// Fact is a name for a formula, which holds for all values of its variables.
type Fact struct {
	Name      string
	Kind      Kind
	Index     int
	Place     Place
	Text      string // the statement as written, after its variables
	Statement kernel.Formula
	Variables []kernel.Symbol // the round is last, if it is one

	Argument   *Argument   // of a lemma or theorem; or, of a hypothesis, that the example meets it
	Eventually *Eventually // if the statement gives the round that witnesses one
	Phase      *Phase
}

// Eventually says that some round, from 1 on, meets a condition.
type Eventually struct {
	Condition kernel.Formula
	Witness   kernel.Term
}

// Phase is an induction, with its two obligations.
type Phase struct {
	kernel.Phase
	From          kernel.Term
	Until         kernel.Formula
	Entry, Step   *Argument
	During, Ended *Fact // Ended is nil if the phase lasts for ever
}

// Argument is a goal, and the lines that lead to it.
type Argument struct {
	Goal  kernel.Formula
	Lines []Line
	// Automatic lists the facts that its lines may use without naming them.
	Automatic []*Fact
}

// Line is one claim for the search to prove, given the lines before it.
type Line struct {
	Claim kernel.Formula
	Hints []search.Lesson
	Place Place
	// Failure says what has gone wrong if there is no proof, as in "phase flat may not keep y <= 1/2".
	Failure string
}
