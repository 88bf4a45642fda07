package figures

import (
	"context"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/dynamics/lap"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// The horizons, in rounds.
const (
	shortRun = 10_000
	longRun  = 100_000
)

func omwuAgainstOGDA(ctx context.Context, f *Figure, _ []*theory.Regularizer) {
	f.Title = "OMWU against OGDA"
	f.Caption = "Each algorithm in self-play at δ = " + talkDelta + " and η = " + talkEta +
		". OGDA closes in on the equilibrium, while OMWU comes near it and is carried away again." + outsideRegime
	f.compare(ctx, false,
		experiment{"OMWU", omwu(), omwu(), talkDelta, talkEta, shortRun},
		experiment{"OGDA", ogda(), ogda(), talkDelta, talkEta, shortRun})
}

func variants(ctx context.Context, f *Figure, regs []*theory.Regularizer) {
	f.Title = "OFTRL with each regularizer"
	f.Caption = "Self-play at δ = " + talkDelta + " and η = " + talkEta +
		", each run stopped a little after its first lap. Laps differ greatly in length, so rounds are on a log scale." + outsideRegime
	var experiments []experiment
	for _, reg := range regs {
		rule := dynamics.Rule{Algorithm: dynamics.OFTRL, Regularizer: reg}
		e := experiment{learnerName(rule), rule, rule, talkDelta, talkEta, longRun}
		switch stages, err := e.firstLap(ctx); {
		case err != nil:
			f.note("%s is left out: %v.", e.name, err)
			continue
		case stages.Texit.Hi > longRun:
			f.note("%s is stopped at round %d, before its first lap ends.", e.name, e.rounds)
		default:
			e.rounds = pastLap(stages)
		}
		experiments = append(experiments, e)
	}
	f.compare(ctx, true, experiments...)
}

// firstLap is for OFTRL in self-play with a constant step.
func (e experiment) firstLap(ctx context.Context) (lap.Stages, error) {
	return lap.First(ctx, lap.OFTRL(e.x.Regularizer, interval.MustParse(e.delta), interval.MustParse(e.eta)))
}

// pastLap is a horizon that shows the whole rebound, and the fall after it.
func pastLap(s lap.Stages) int64 { return int64(1.15 * s.Texit.Hi) }

func omwuOverDeltas(ctx context.Context, f *Figure, _ []*theory.Regularizer) {
	f.Title = "OMWU as δ falls"
	f.Caption = "Self-play at η = " + talkEta + ". A smaller δ puts the rebound off for longer, and leaves it about as high. " +
		"All three values of δ are far outside the theorem's regime."
	var experiments []experiment
	for _, delta := range []string{"0.05", talkDelta, "0.005"} {
		experiments = append(experiments, experiment{"δ = " + delta, omwu(), omwu(), delta, talkEta, 1.2 * shortRun})
	}
	f.compare(ctx, false, experiments...)
}

func adaptiveSteps(ctx context.Context, f *Figure, _ []*theory.Regularizer) {
	const epsilon = "0.1"
	f.Title = "Adaptive steps"
	f.Caption = "Entropy at δ = " + talkDelta + ", with each player's step set to 1/√(ε + Σ‖ℓ‖²) from its own past losses in the Euclidean norm, and ε = " + epsilon +
		". Once the step varies, OFTRL and OOMD are different algorithms. Both this δ and a varying step are outside the theorem's regime."
	leader, mirror := omwu(), omwu()
	mirror.Algorithm = dynamics.OOMD
	f.compare(ctx, false,
		experiment{learnerName(leader), leader, leader, talkDelta, "adaptive:" + epsilon, longRun},
		experiment{learnerName(mirror), mirror, mirror, talkDelta, "adaptive:" + epsilon, longRun})
}

func mixedLearners(ctx context.Context, f *Figure, _ []*theory.Regularizer) {
	f.Title = "One player on OGD, the other on OMWU"
	f.Caption = "Both assignments at δ = " + talkDelta + " and η = " + talkEta +
		". The large rebound appears when the x-player is the one on OMWU. Both this δ and unlike learners are outside the theorem's regime."
	f.compare(ctx, false,
		experiment{"x on OMWU, y on OGD", omwu(), ogda(), talkDelta, talkEta, 2 * shortRun},
		experiment{"x on OGD, y on OMWU", ogda(), omwu(), talkDelta, talkEta, 2 * shortRun})
}
