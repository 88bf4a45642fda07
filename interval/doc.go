// Package interval is arithmetic that rounds outward, on which every certified result rests.
//
// Read a number with [Parse], make it a [Real] with [Exact], and compute with its methods and [Pow]. Comparisons
// answer [Yes], [No] or [Unknown], and [Real.Enclosure] prints bounds.
//
//	tenth := interval.Exact(interval.MustParse("0.1"), 200)
//	tenth.Exp().Less(tenth.Frac(10, 9)) // yes
//
// Every operation keeps one contract, inclusion: if the operands contain a and b, the result contains the real
// number a∘b. If any point of an operand lies outside the domain, the result is undefined. An undefined value
// spreads through every later operation and makes every comparison [Unknown].
//
// There are four kinds of enclosure, all immutable. Code written for [Arithmetic] runs on each.
//
//   - [Real] is an exact fraction for as long as it can be, and a Big afterwards. Its zero value is undefined.
//   - [Big] has any precision from 1 to 2³⁰ bits, and a 62-bit exponent. Its zero value is undefined.
//   - [Double] is a ball around a sum of two float64s, good for about 30 digits. Its zero value is 0.
//   - [Float] has two float64 endpoints. Its zero value is 0.
//
// Float suits wide intervals best. In the other kinds a wide interval keeps its sign through Hull, Abs, Max, Min,
// Inv, Sqrt, Exp and every conversion, but a sum or a product may overshoot and take in 0.
//
// Bounds rest only on IEEE 754 + − × ÷, Sqrt and FMA, and on integers. In comments, u is 2⁻⁵³. The package needs
// a platform with 64-bit ints.
package interval
