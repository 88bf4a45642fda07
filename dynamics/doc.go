// Package dynamics plays learners against each other on matrix games.
//
// Rounds start at t = 1. The x-player sees the loss Ayᵗ and the y-player −Aᵀxᵗ.
//
// A [Match] steps round by round, on any game: certified to a number of digits, exactly, or in plain float64.
//
// A [Lap] follows OFTRL once around the hard game A_δ, crossing many rounds in each rigorous move, since a lap can
// last 10¹⁰⁴ rounds. There eᵗ is a player's first loss minus its second, Eᵗ = e¹ + … + eᵗ, aᵗ = Eᵗ⁻¹ + eᵗ⁻¹, and
// the probability of the first action is F(ηaᵗ).
package dynamics
