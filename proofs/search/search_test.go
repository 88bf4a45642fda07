package search_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/forgetful/internal/seeded"
	"example.com/forgetful/proofs"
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
	claims, err := proofs.Select("stage2.length")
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
	c.Claims, err = proofs.Select(prefixes...)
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
	claims, err := proofs.Select("talk.x-rises")
	require.NoError(t, err)
	results, err := search.Campaign{Claims: claims, Checks: 1e9, Progress: cancel}.Run(ctx)
	require.NoError(t, err)
	assert.Equal(t, []theory.Verdict{theory.Refuted, theory.Tested}, []theory.Verdict{results[0].Verdict, results[1].Verdict})
}

func TestRegimeCasesReachTheEdges(t *testing.T) {
	claim, err := proofs.Named("theorem.main")
	require.NoError(t, err)
	cases, seen := search.Cases(claim.Space, proofs.NewSubject(theory.Entropy())), map[string]int{}
	for seed := range 400 {
		c := cases.Example(seed)
		seen["δ = "+c.Delta.String()]++
		seen["η = "+c.Eta.String()]++
		if c.Delta.Denom().BitLen() > 200 {
			seen["tiny δ"]++
		}
		if c.L.Rat != nil {
			seen["other L"]++
		}
	}
	for _, edge := range []string{"δ = 6.89e-6", "η = 1", "tiny δ", "other L"} {
		assert.Greater(t, seen[edge], 20, edge)
	}
}
