// Package dynamics plays learners against each other on matrix games.
//
// Rounds start at t = 1. The x-player sees the loss Ayᵗ and the y-player −Aᵀxᵗ.
//
// A [Match] steps round by round, on any game: certified to a number of digits, exactly, or in plain float64.
//
// Package [example.com/forgetful/dynamics/lap] follows runs that are too long to step.
package dynamics
