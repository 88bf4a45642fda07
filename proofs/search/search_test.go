package search_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/forgetful/internal/seeded"
	"example.com/forgetful/proofs"
	"example.com/forgetful/proofs/catalogue"
	"example.com/forgetful/proofs/search"
	"example.com/forgetful/theory"
)

func TestMain(m *testing.M) { seeded.Main(m, 20) }

func TestMyRegularizer(t *testing.T) {
	reg, err := theory.Parse("x*log(x) - log(x)/10")
	if err != nil {
		t.Fatal(err)
	}
	search.Check(t, reg)
}

func ExampleCampaign() {
	claims, err := catalogue.Select("stage2.length")
	if err != nil {
		panic(err)
	}
	results, err := search.Campaign{Claims: claims, Seed: 7, Checks: 20}.Run(context.Background())
	if err != nil {
		panic(err)
	}
	for _, r := range results {
		fmt.Println(r.Regularizer, r.Verdict, r.Cases)
	}
	// Output:
	// entropy tested 20
	// euclidean tested 20
	// logbarrier tested 20
	// tsallis:1/2 tested 20
	// random tested 20
}

func run(t *testing.T, c search.Campaign, prefixes ...string) []proofs.Result {
	var err error
	c.Claims, err = catalogue.Select(prefixes...)
	require.NoError(t, err)
	results, err := c.Run(t.Context())
	require.NoError(t, err)
	return results
}

func TestCampaignsRepeatAndShard(t *testing.T) {
	c := search.Campaign{Seed: 3, Checks: 21}
	whole := run(t, c, "stage1", "talk.y-falls")
	assert.Equal(t, whole, run(t, c, "stage1", "talk.y-falls"))
	assert.NotEqual(t, whole, run(t, search.Campaign{Seed: 4, Checks: 21}, "stage1", "talk.y-falls"))

	c.Shards = 2
	first := run(t, c, "stage1")
	c.Shard = 1
	for i, second := range run(t, c, "stage1") {
		assert.Equal(t, []int{11, 10}, []int{first[i].Cases, second.Cases})
		assert.Equal(t, *whole[i].Margin, min(*first[i].Margin, *second.Margin))
	}
}

func TestAnInterruptedCampaignKeepsItsFindings(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	claims, err := catalogue.Select("talk.x-rises")
	require.NoError(t, err)
	results, err := search.Campaign{Claims: claims, Checks: 1e9, Progress: cancel}.Run(ctx)
	require.NoError(t, err)
	assert.Equal(t, []theory.Verdict{theory.Refuted, theory.Tested}, []theory.Verdict{results[0].Verdict, results[1].Verdict})
}

// The claim passes Verify, which certifies one δ, and fails in the search. So the test runs itself, to read the log.
func TestAFailingCheckLogsItsWitness(t *testing.T) {
	if os.Getenv("FAILING_CHECK") != "" {
		space := &proofs.Space[*proofs.Trajectory]{
			Name: "mine", PerRegularizer: true, Samples: 1,
			Draw: func(s *proofs.Source) *proofs.Trajectory {
				delta := s.Number("delta", proofs.Uniform(proofs.MustNumber("0.1"), proofs.MustNumber("0.5")))
				return proofs.NewTrajectory(s, s.Subject(), delta, proofs.MustNumber("1"))
			},
			Listed: func(*proofs.Subject, proofs.Request) []proofs.Case {
				return []proofs.Case{{"delta": proofs.Text("0.1")}}
			},
		}
		search.Check(t, theory.Entropy(), proofs.Property("mine.small", "δ ≤ 0.1", space, func(tr *proofs.Trajectory) proofs.Comparison {
			return proofs.AtMost("δ", tr.Delta, tr.Delta.Frac(1, 10))
		}))
		return
	}
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), "FAILING_CHECK=1")
	log, err := child.CombinedOutput()
	require.Error(t, err)
	assert.Regexp(t, `mine.small for entropy is refuted: witness: entropy, δ = 0.\d: δ = 0.\d not ≤ 0.1`, string(log))
	assert.NotContains(t, string(log), "sync.")
	assert.Less(t, len(log), 2000, "%s", log)
}
