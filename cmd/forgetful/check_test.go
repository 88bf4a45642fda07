package main

import (
	"encoding/csv"
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	"example.com/forgetful/proofs/result"
	"example.com/forgetful/theory"
)

func checked(t *testing.T, line string) (r proofs.Result, code int, file string) {
	path := filepath.Join(t.TempDir(), "found.json")
	_, stderr, code := forgetful(t, "", append(words("check "+line), "--out", path)...)
	results, err := readResults(path)
	require.NoError(t, err, stderr)
	require.Len(t, results, 1)
	return results[0], code, reportRead(t, path)
}

const (
	forgetting = " --delta 1e-30..1e-3 --eta 0.05..0.25 --from T1 --until '1000/delta' --checks 4"
	rebound    = " --algo omwu --eta 0.1 --delta 1e-30..1e-6 --from T2 --until Texit --checks 10"
	ergodic    = " --algo omwu --eta 0.05..0.5 --game '[[a, 0, 1], [1, b, 0], [0, 1, 1/2]]' --let a=0.01..1 --let b=0..1 --until 300 --checks 10"
)

func TestTrueConjecturesAreTested(t *testing.T) {
	t.Parallel()
	for _, line := range []string{
		"'gap <= 2*delta' --algo ogda" + forgetting,
		"'gap <= 0.44'" + rebound,
		"'average_gap <= (2*log(3)/eta + 2*eta)/t'" + ergodic,
	} {
		r, code, _ := checked(t, line)
		assert.Equal(t, theory.Tested, r.Verdict, line)
		assert.Zero(t, code+r.Undecided+r.Empty, line)
		assert.Positive(t, *r.Margin, line)
	}
}

// Each witness is short, replays from its file alone, and has a command whose row breaks the statement.
func TestFalseConjecturesHaveAWitnessThatStands(t *testing.T) {
	t.Parallel()
	game := saved(t, "game.csv", "1,0\n0,2\n")
	for _, c := range []struct{ line, column, witness string }{
		{"'gap <= 2*delta' --algo omwu" + forgetting, "gap", "δ = 0.001, η = 0.2,"},
		{"'gap <= 0.425'" + rebound, "gap", "δ = 1e-6, η = 0.1,"},
		{"'average_gap <= (2*log(3)/eta + 2*eta)/100/t'" + ergodic, "average_gap", "η = 0.5, a = 1, algo = omwu, b = 0,"},
		{"'gap <= 0.4305' --algo omwu --eta 0.1 --delta 1e-30 --from T2 --until Texit", "gap", "δ = 1e-30"},
		{"'gap <= 0.4*delta' --algo ogda --eta 0.2 --delta 1e-30 --from 1e20 --until 1e21", "gap", "δ = 1e-30"},
		{"'gap <= 0.4*delta' --algo ogda --eta 0.2 --delta 1e-30 --from 100 --until 200", "gap", "δ = 1e-30"},
		{"'mean_gap <= 0.1' --algo omwu --delta 1e-40 --eta 0.1 --y-eta 2*eta --discount 1-delta/1000 --from 1e30 --until 1e42", "mean_gap", "δ = 1e-40"},
		{"'gap <= 0.2' --algo oftrl --reg 'x*log(x)-a*log(x)' --let a=0.21..0.79 --eta 0.1 --delta 1e-20 --from T2 --until Texit --checks 2", "gap", "δ = 1e-20, η = 0.1, a = 0."},
		{"'gap <= 0.6' --algo ftrl --y-algo omd --reg tsallis:b --let b=0.25 --eta adaptive:b --game '" + game + "' --until 500", "gap", "algo = ftrl, b = 0.25"},
		{"'gap <= 0.3' --algo omwu --start 1-p,p --let p=0.9 --eta 0.1 --delta 0.1 --until 500", "gap", "δ = 0.1"},
	} {
		r, code, file := checked(t, c.line)
		require.Equal(t, theory.Refuted, r.Verdict, c.line)
		assert.Equal(t, int(result.Failed), code)
		assert.True(t, strings.HasPrefix(r.Witness.String(), c.witness), "%v", r.Witness)

		stdout, stderr, code := forgetful(t, "", append(words(r.Witness.Command)[1:], "--json")...)
		require.Zero(t, code, "%s: %s", r.Witness.Command, stderr)
		var row map[string]json.RawMessage
		var value interval.Enclosure
		require.NoError(t, json.Unmarshal([]byte(stdout), &row))
		require.NoError(t, json.Unmarshal(row[c.column], &value))
		assert.Positive(t, interval.MustParse(value.Lo).Cmp(interval.MustParse(r.Witness.Claimed.Hi)), r.Witness.Command)

		if strings.Contains(c.line, game) {
			require.NoError(t, os.Remove(game))
		}
		again := replayed(t, file)
		assert.Equal(t, theory.Refuted, again.Verdict)
		assert.Empty(t, again.Fault)
		assert.Equal(t, r.Witness.Round, again.Witness.Round)
	}
}

func replayed(t *testing.T, file string) proofs.Result {
	stdout, stderr, _ := forgetful(t, "", "replay", stored(t, file), "--json")
	results, err := result.Read(strings.NewReader(stdout))
	require.NoError(t, err, stderr)
	return results[0]
}

func TestAChangedWitnessDoesNotStand(t *testing.T) {
	t.Parallel()
	r, _, file := checked(t, "'gap <= 0.425'"+rebound)
	for old, changed := range map[string]string{"<= 0.425": "<= 0.44", `"omwu"`: `"ogda"`, strconv.Quote(r.Witness.Round.Lo): `"30000000"`, `"Texit"`: `"T2+10"`} {
		assert.NotEmpty(t, replayed(t, strings.ReplaceAll(file, old, changed)).Fault, changed)
	}
}

func TestASweepHasTheRowsOfItsPairs(t *testing.T) {
	t.Parallel()
	const flags = "stages --reg '+x^2/2' --delta 0.1,1e-20 --eta 0.5,1"
	lines, _, code := forgetful(t, "", words(flags+" --json")...)
	require.Zero(t, code)
	table, _, code := forgetful(t, "", words(flags+" --csv")...)
	require.Zero(t, code)
	records, err := csv.NewReader(strings.NewReader(table)).ReadAll()
	require.NoError(t, err)
	require.Len(t, records, 5)
	for i, pair := range [][2]string{{"0.1", "0.5"}, {"0.1", "1"}, {"1e-20", "0.5"}, {"1e-20", "1"}} {
		alone, _, _ := forgetful(t, "", "stages", "--reg", "+x^2/2", "--delta", pair[0], "--eta", pair[1], "--json")
		assert.JSONEq(t, alone, strings.Split(lines, "\n")[i])
		var stages stagesJSON
		require.NoError(t, json.Unmarshal([]byte(alone), &stages))
		assert.Equal(t, []string{"(+x^2/2)", pair[0], pair[1]}, records[i+1][:3])
		assert.Equal(t, []string{"T2_lo", stages.T2.Lo}, []string{records[0][8], records[i+1][8]})
	}
}
