// Package theory holds the objects that the theorem speaks of: regularizers, games and verdicts.
//
//	reg, err := theory.Parse("x*log(x) - log(x)/10") // or theory.Entropy(), …
//	x := reg.F(eta, e, 100).X                        // the response, to 100 bits
//	game := theory.HardGame(delta)                   // or theory.NewGame(rows)
//
// A [Verdict] says what is known about a claim.
//
// # Writing a learner or a claim
//
// These work in any kind of number from package interval. [Bind] gives F, and [BindSimplex] the argmin on any number
// of actions. [BindGame] gives losses and the duality gap. [Value], [Threshold] and [Hessian] are R, −R′ and R″.
// [Regularizer.Curvature] and [Regularizer.Ranges] bound R″ and F over whole ranges.
//
// # Notation
//
// With two actions, x is the probability of the first, z = 1 − x, R(x) means R(x, 1 − x), and g = R′. The response
//
//	F(u) = argmin { xu + R(x) : 0 ≤ x ≤ 1 }
//
// solves g(x) = −u, clipped to [0, 1], and F_η(E) = F(ηE).
package theory
