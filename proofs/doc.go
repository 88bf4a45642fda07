// Package proofs is the catalogue of claims, and the ways to check them.
//
// A [Claim] is a value: a name, a statement, the verdict that it should get, and a check of one [Case]. The same
// value serves [Verify], [Replay], and the random searches in the search package. [Conjecture] makes a claim of
// your own, and [Refute] defeats a proposed rate of convergence.
//
// Claims read enclosures, and a comparison is yes or no only when it is certain. On "unknown" a check works
// harder, and in the end answers undecided.
package proofs
