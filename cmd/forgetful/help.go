package main

// The text under each command's summary. A test runs every example.

func example(text, command string) string { return text + "\n\nExample:\n\n\tforgetful " + command }

func (*verifyCmd) Help() string {
	return example("With no flags it checks every claim, for the four built-in regularizers. The theorem applies only for δ ≤ δ′ and η ≤ 1/(4L).",
		"verify --reg 'x*log(x) - log(x)/10'")
}

func (*proveCmd) Help() string {
	return example("With no file it checks the project's own proofs. A step that fails is named, with its line.", "prove --coq forgetful.v")
}

func (*boundCmd) Help() string {
	return example("The gap is proved for every δ and η up to the corner. The regularizer need not meet Assumption 2.",
		"bound --reg entropy --delta-max 0.01 --eta-max 0.1")
}

func (*constantsCmd) Help() string {
	return example("The assumptions are proved for every δ up to δ′.", "constants --reg tsallis:0.3")
}

func (*stagesCmd) Help() string {
	return example("It works in the theorem's regime or outside it, however long the lap.", "stages --reg logbarrier --delta 1e-100 --eta 0.1")
}

func (*runCmd) Help() string {
	return example("Give --algo, --eta, and either --delta or --game. By default each number is printed as a certified lower and upper bound.",
		"run --algo omwu --delta 0.01 --eta 0.1 --rounds 1e4 --every 1000")
}

func (*refuteCmd) Help() string {
	return example("It tries δ = 0.1, 0.01, and so on down to 1e-100.", "refute --rate '20/log(T+1)'")
}

func (*checkCmd) Help() string {
	return example("Each case is certified on every round of the range. --delta, --eta and --let take a value or LO..HI, and the other flags of the learners may use those parameters.",
		"check 'gap <= 2*delta' --algo ogda --delta 1e-30..1e-3 --eta 0.05..0.25 --from T1 --until '1000/delta' --checks 4")
}

func (*fuzzCmd) Help() string {
	return example("With no --reg, it searches the four built-in regularizers and random ones. Ctrl-C stops it and prints what it has found.",
		"fuzz --claim talk.y-falls --checks 20 --out found.json")
}

func (*replayCmd) Help() string {
	return example("Make the file with the --out flag of verify, check or fuzz.", "replay found.json")
}

func (*reportCmd) Help() string {
	return example("Open index.html in any browser; it needs no network.", "report --reg euclidean --out report")
}
