// Package kernel checks proofs, and searches for nothing.
//
// A [Theorem] can only come from three rules: [Assume], [Prove] and [Phase.Prove]. Every value here is immutable,
// the arithmetic is exact, and only the standard library is imported. So whatever the caller does, each theorem is true
// in this sense:
//
//	Give each declared symbol any meaning: a number, or a function on the reals, with values of its sort.
//	If each hypothesis then holds for all values of its variables, the statement holds for all values of its own.
//
// There are no quantifiers besides that one. A quantity that changes from round to round is a function of the round.
//
// The files read in this order: symbol, term, polynomial, formula, refutation, theorem, phase.
package kernel
