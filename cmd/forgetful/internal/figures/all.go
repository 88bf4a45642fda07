package figures

import (
	"context"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"example.com/forgetful/theory"
)

// catalogue lists the figures in the order of the page. Each says in its notes what it could not compute.
var catalogue = []struct {
	name string
	fill func(context.Context, *Figure, []*theory.Regularizer)
}{
	{"three-stages", threeStages},
	{"forgetting", forgetfulLearners},
	{"small-delta", smallDelta},
	{"omwu-ogda", omwuAgainstOGDA},
	{"oftrl-variants", variants},
	{"omwu-deltas", omwuOverDeltas},
	{"adaptive-steps", adaptiveSteps},
	{"mixed-learners", mixedLearners},
}

// Names lists the names of the figures that [All] returns.
func Names() (names []string) {
	for _, entry := range catalogue {
		names = append(names, entry.name)
	}
	return names
}

// All computes the figures of the report, on all cores. Those that compare regularizers use the ones given.
func All(ctx context.Context, regs []*theory.Regularizer) ([]*Figure, error) {
	all := make([]*Figure, len(catalogue))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, entry := range slices.Backward(catalogue) { // the long runs come last in the catalogue
		workers.Go(func() error {
			all[i] = &Figure{Name: entry.name}
			entry.fill(ctx, all[i], regs)
			return ctx.Err()
		})
	}
	if err := workers.Wait(); err != nil {
		return nil, err
	}
	return all, nil
}
