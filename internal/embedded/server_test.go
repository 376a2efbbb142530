//go:build !noembed

package embedded

import (
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/require"
	"go.temporal.io/server/common/dynamicconfig"
)

func TestAnOutsideTemporalIsGivenTheSameSettings(t *testing.T) {
	content, err := os.ReadFile("../../deploy/temporal.yaml")
	require.NoError(t, err)
	file := dynamicconfig.LoadYamlFile(content)
	require.NoError(t, file.Err())
	require.Empty(t, file.Warnings)

	// The file has a duration as text.
	inside, outside := map[dynamicconfig.Key]string{}, map[dynamicconfig.Key]string{}
	for key, value := range settings {
		inside[key] = fmt.Sprint(value)
	}
	for key, values := range file.Map {
		require.Len(t, values, 1, key)
		outside[key] = fmt.Sprint(values[0].Value)
	}
	require.Equal(t, inside, outside)
}
