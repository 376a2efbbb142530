package e2e

import (
	"crypto/rand"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// patient keeps a busy machine from failing a check.
var patient = []string{"--check-timeout", "2m"}

// reports demands a line for each pattern, which begins with a level and a check's name.
func reports(t *testing.T, output string, patterns ...string) {
	t.Helper()
	squeezed := regexp.MustCompile(` +`).ReplaceAllString(output, " ")
	for _, pattern := range patterns {
		require.Regexp(t, "(?m)^"+pattern, squeezed)
	}
	require.NotContains(t, output, "hunter2")
}

// passesTheDoctor checks a running embedded server under its own flags. Other tests damage the shared one.
func (s *server) passesTheDoctor(t *testing.T) {
	mail := []string{"--smtp-url", inbox.URL, "--smtp-from", "a@example.com", "--public-url", s.url}
	output := runs(t, slices.Concat([]string{"doctor"}, s.command.Args[2:], patient, mail)...)
	reports(t, output, "ok schema", "ok durability", "ok connections", "ok database clock", "ok audit key",
		"ok secret key", "ok temporal "+s.temporalAddress, "ok search attributes", "ok temporal clock", "ok workers 1",
		"ok uploads a sample of 2", "ok mail", "No check failed")
}

func TestTheDoctorChangesNothing(t *testing.T) {
	on := newRoles(t)
	on.data = filepath.Join(on.data, "absent")
	for range 2 {
		output := fails(t, on.args("doctor", append(patient, "--payload-key", rand.Text()+rand.Text())...)...)
		reports(t, output, "WARN schema the database is empty", "WARN search attributes .*search-attribute create",
			"ok payload key", "FAIL workers .*countersign worker", "countersign: checks that failed: 1\\.")
	}
	require.NoDirExists(t, on.data)
}

func TestTheDoctorFindsWhatDiffersFromTheInstallation(t *testing.T) {
	on, secret := newRoles(t), strings.Repeat("hunter2", 5)
	api := on.api("--secret-key", secret, "--payload-key", secret)
	w := worldOn(t, api)
	w.endpoint(newReceiver(t, always(200)))
	w.fileOf("ann", "kept")
	api.stop()
	require.NoError(t, os.RemoveAll(filepath.Join(on.data, "files")))
	reports(t, fails(t, on.args("doctor", append(patient, "--payload-key", secret+"!", "--retry-base", "0s")...)...),
		"FAIL settings --retry-base", "ok audit key", "FAIL secret key .*--lost-secret-key",
		"FAIL payload key .*is another", "ok search attributes", "FAIL uploads .*same --data")

	on.namespace = "absent"
	reports(t, fails(t, on.args("doctor", append(patient, "--audit-key", secret, "--disk-reserve", "4000000000",
		"--demo-password", "x")...)...), "FAIL settings --demo-password",
		"FAIL audit key .*give every process the same", "FAIL temporal there is no namespace", "FAIL files free some space")
}

func TestTheDoctorFindsAnUnfitDatabase(t *testing.T) {
	t.Parallel()
	name := "unfit_" + strings.ToLower(rand.Text())
	for _, statement := range []string{
		"CREATE DATABASE NAME TEMPLATE template0 ENCODING 'LATIN1' LOCALE 'C'",
		"CREATE ROLE NAME LOGIN PASSWORD 'hunter2' CONNECTION LIMIT 5",
		"ALTER ROLE NAME SET synchronous_commit = off",
		// The server's clock cannot be set, so its function is shadowed.
		"ALTER ROLE NAME SET search_path = public, pg_catalog",
	} {
		_, err := shared.sql(t).Exec(t.Context(), strings.ReplaceAll(statement, "NAME", name))
		require.NoError(t, err)
	}
	_, err := connect(t, shared.databaseURL(t, name)).Exec(t.Context(), `
		REVOKE CREATE ON SCHEMA public FROM PUBLIC;
		CREATE FUNCTION clock_timestamp() RETURNS timestamptz LANGUAGE sql RETURN now() - interval '1 hour'`)
	require.NoError(t, err)
	address, err := url.Parse(shared.databaseURL(t, name))
	require.NoError(t, err)
	address.User = url.UserPassword(name, "hunter2")
	reports(t, fails(t, append([]string{"doctor", "--database-url", address.String(), "--data", t.TempDir()}, patient...)...),
		"FAIL database set-up the encoding is LATIN1", "FAIL schema .*may not create tables",
		"FAIL durability .*switch on synchronous_commit", "FAIL connections .*user's CONNECTION LIMIT allows 5",
		"FAIL database clock .* behind .*NTP", "skip temporal")
}

func TestTheDoctorGivesUpOnServersThatSayNothing(t *testing.T) {
	t.Parallel()
	// The kernel takes the connections, and nobody answers them.
	silent, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer func() { _ = silent.Close() }()
	address := silent.Addr().String()
	output := fails(t, "doctor", "--check-timeout", "200ms", "--data", t.TempDir(),
		"--database-url", "postgres://user:hunter2@"+address+"/x", "--temporal-address", address,
		"--s3-bucket", "b", "--s3-endpoint", "http://"+address, "--s3-access-key", "id", "--s3-secret-key", "hunter2",
		"--smtp-url", "smtp+plain://user:hunter2@"+address, "--smtp-from", "a@example.com")
	reports(t, output, "FAIL database", "FAIL temporal", "FAIL files", "FAIL mail", "countersign: checks that failed: 4\\.")
}
