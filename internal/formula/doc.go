// Package formula parses typed formulas, and evaluates, differentiates and bounds them.
//
// [Parse] reads a text. To evaluate it in any variables, on any kind of interval:
//
//	function, err := parsed.Function("t", "gap", "delta")
//	value, trouble := formula.Evaluate(function, like)(t, gap, delta)
//
// For calculus, [Formula.Bind] writes it as an [Expr] in one variable z in (0, 1], and [Compile] evaluates that.
// [Expr.Infimum] bounds it over a whole range, and [Expr.Near] next to 0.
//
// Simplification preserves the value wherever the guards of the typed formula hold (see [Guard]), and may extend
// it elsewhere. So the guards must be checked before a simplified expression is trusted. Where a limit on size is
// passed, the result is undefined, or is left unsimplified. It is never another value.
package formula
