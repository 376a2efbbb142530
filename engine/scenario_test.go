package engine_test

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

var rewrite = flag.Bool("rewrite", false, "replace the expected output in testdata with what the engine does")

const outputMark = "  => "

// TestScenarios plays the files in testdata, whose README.md explains their notation.
func TestScenarios(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.txt")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txt"), func(t *testing.T) {
			t.Parallel()
			want, err := os.ReadFile(path)
			require.NoError(t, err)
			got := play(t, path, string(want))
			if *rewrite {
				require.NoError(t, os.WriteFile(path, []byte(got), 0o644))
			} else if got != string(want) {
				require.Equal(t, strings.Split(string(want), "\n"), strings.Split(got, "\n"),
					"If the change is meant, run: go test ./engine -run TestScenarios -rewrite")
			}
		})
	}
}

// play returns the scenario with each command's real output in place of the expected one.
func play(t *testing.T, path, scenario string) string {
	var played strings.Builder
	player := &player{t: t, company: newCompany()}
	lines, number := strings.Split(strings.TrimRight(scenario, "\n"), "\n"), 0
	defer func() {
		if t.Failed() {
			t.Logf("at %s:%d", path, number)
		}
	}()
	for number < len(lines) {
		command := lines[number]
		played.WriteString(command + "\n")
		if number++; command == "" || command[0] == '#' {
			continue
		}
		var body []string
		for ; number < len(lines) && strings.HasPrefix(lines[number], " "); number++ {
			if line := lines[number]; !strings.HasPrefix(line, outputMark) {
				played.WriteString(line + "\n")
				body = append(body, strings.TrimSpace(line))
			}
		}
		for _, line := range player.run(command, body) {
			played.WriteString(outputMark + line + "\n")
		}
	}
	return played.String()
}
