package access

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"runtime"
	"strings"
	"sync"

	"github.com/alexedwards/argon2id"
)

// The length of a password, in characters.
const (
	MinPassword = 8
	MaxPassword = 128
)

// 19 MiB and two passes are OWASP's minimum for argon2id. Each hash carries its own parameters.
var params = &argon2id.Params{Memory: 19 << 10, Iterations: 2, Parallelism: 1, SaltLength: 16, KeyLength: 32}

// hashing bounds the memory that a burst of logins can take.
var hashing = make(chan struct{}, runtime.GOMAXPROCS(0))

// HashPassword returns the argon2id hash to store.
func HashPassword(password string) (string, error) {
	hashing <- struct{}{}
	defer func() { <-hashing }()
	return argon2id.CreateHash(password, params)
}

var decoy = sync.OnceValues(func() (string, error) { return argon2id.CreateHash(rand.Text(), params) })

// PasswordMatches checks a password. Without a hash it takes as long, so that the time of a
// refusal does not tell which accounts exist.
func PasswordMatches(password, hash string) bool {
	hashing <- struct{}{}
	defer func() { <-hashing }()
	if hash == "" {
		hash, _ = decoy()
	}
	matches, err := argon2id.ComparePasswordAndHash(password, hash)
	return matches && err == nil
}

// NewToken returns a login token. It starts with its tenant, so looking it up is tenant-scoped too.
func NewToken(tenant string) string { return tenant + "." + rand.Text() + rand.Text() }

// TenantOf returns the tenant that a token claims.
func TenantOf(token string) string {
	tenant, _, _ := strings.Cut(token, ".")
	return tenant
}

// Digest is the SHA-256 of text, in hex. Tokens are random, so they need no slow hash.
func Digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}
