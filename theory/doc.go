// Package theory holds the objects that the theorem speaks of: regularizers, their response function F, matrix
// games with their duality gap, and the one Verdict type.
//
// With two actions, x is the probability of the first, z = 1 − x, R(x) means R(x, 1 − x), and g = R′. The response
//
//	F(u) = argmin { xu + R(x) : 0 ≤ x ≤ 1 }
//
// solves g(x) = −u, clipped to [0, 1], and F_η(E) = F(ηE). [Parse] is the way to get a [Regularizer], and [Bind]
// gives its F in any kind of number.
package theory
