// Package interval is the trusted base: arithmetic that rounds outward.
//
// Every operation keeps one contract, inclusion: if the operands contain a and b, the result contains the real
// number a∘b. If any point of an operand lies outside the domain, the result is undefined. An undefined value
// spreads through every later operation and makes every comparison [Unknown].
//
// There are four kinds of enclosure, all immutable:
//
//   - [Float] has two float64 endpoints, and suits wide intervals.
//   - [Double] is a ball around a sum of two float64s, good for about 30 digits.
//   - [Big] has any precision and a 62-bit exponent.
//   - [Real] is an exact fraction for as long as it can be, and a Big afterwards.
//
// Bounds rest only on IEEE 754 + − × ÷, Sqrt and FMA, and on big.Int. In comments, u is 2⁻⁵³.
package interval
