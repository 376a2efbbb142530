package sheet

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func hasLogin(cells []string) int {
	if slices.Contains(cells, "login") {
		return len(cells)
	}
	return 0
}

func TestATableIsFoundUnderATitleWithAnyDelimiter(t *testing.T) {
	const file = "\ufeffStaff\r\n\r\nlogin|name\r\nann|\"Ann\r\nLee\"\r\nlogin|name\r\n bob\u200b|Bob\r\n"
	for _, delimiter := range []string{",", ";", "\t"} {
		table, err := Read(t.Context(), []byte(strings.ReplaceAll(file, "|", delimiter)), "", hasLogin)
		require.NoError(t, err)
		require.Equal(t, &Table{
			Header:    Row{3, []string{"login", "name"}},
			Rows:      []Row{{4, []string{"ann", "Ann\nLee"}}, {6, []string{"bob", "Bob"}}},
			Delimiter: rune(delimiter[0]),
		}, table, "%q", delimiter)
	}
}

func TestTextIsReadInTheEncodingThatIsNamed(t *testing.T) {
	file := []byte("login\n\xd5\xc5\xc8\xfd\n")
	table, err := Read(t.Context(), file, "gbk", hasLogin)
	require.NoError(t, err)
	require.Equal(t, "张三", table.Rows[0].Cell(0))
	_, err = Read(t.Context(), file, "", hasLogin)
	require.ErrorContains(t, err, "wrong_encoding")
}

func TestAFileThatCannotBeReadWholeIsRefused(t *testing.T) {
	for want, file := range map[string]string{
		"B3":              "login,name\nann,Ann\nbob,\"Bob\ncat,Cat\n",
		"file_too_large":  "login\n" + strings.Repeat("ann\n", MaxRows+1),
		"unreadable_file": "PK\x03\x04 is no workbook",
	} {
		_, err := Read(t.Context(), []byte(file), "", hasLogin)
		require.ErrorContains(t, err, want)
	}
}
