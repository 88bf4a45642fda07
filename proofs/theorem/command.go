package theorem

import "example.com/forgetful/proofs"

// command is the command line that shows a witness again.
func command(claim string, w proofs.Witness) []string {
	words := []string{"forgetful", "verify", "--claim", claim}
	flags := []string{"L", "delta", "eta"}
	if w.Number("c2").Present() { // only this command takes constants
		words = []string{"forgetful", "constants"}
		flags = []string{"L", "c2", "c3", "delta_max"}
	}
	words = append(words, "--reg", w.Case["regularizer"].String())
	for _, name := range flags {
		if value := w.Number(name); value.Present() {
			words = append(words, flagOf[name], value.String())
		}
	}
	return words
}

var flagOf = map[string]string{"L": "--lipschitz", "delta": "--delta", "eta": "--eta", "c2": "--c2", "c3": "--c3", "delta_max": "--delta-max"}
