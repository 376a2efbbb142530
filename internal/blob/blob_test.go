package blob

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/require"
)

// bucket speaks the part of S3's protocol that the store uses, for the bucket "files".
func bucket(t *testing.T) string {
	var objects sync.Map
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		stored, found := objects.Load(r.URL.Path)
		switch {
		case !strings.HasPrefix(r.Header.Get("Authorization"), "AWS4-HMAC-SHA256 Credential=key/") ||
			!strings.HasPrefix(r.URL.Path, "/files"):
			w.WriteHeader(http.StatusForbidden)
		case r.Method == http.MethodHead:
		case r.Method == http.MethodPut && r.ContentLength < 0:
			w.WriteHeader(http.StatusLengthRequired)
		case r.Method == http.MethodPut:
			content, _ := io.ReadAll(r.Body)
			objects.Store(r.URL.Path, content)
		case found:
			_, _ = w.Write(stored.([]byte))
		default:
			http.Error(w, "<Error><Code>NoSuchKey</Code></Error>", http.StatusNotFound)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestBothStoresKeepAllOrNothing(t *testing.T) {
	options := S3Options{Bucket: "other", Endpoint: bucket(t), Region: "local", AccessKey: "key", SecretKey: "secret"}
	_, err := OpenS3(t.Context(), options)
	require.ErrorContains(t, err, "--s3")
	options.Bucket = "files"
	remote, err := OpenS3(t.Context(), options)
	require.NoError(t, err)

	for _, store := range []Store{Disk(t.TempDir()), remote} {
		for key, content := range map[string]string{"tenant/large": strings.Repeat("内容", 100_000), "tenant/empty": ""} {
			require.NoError(t, store.Put(t.Context(), key, strings.NewReader(content)))
			reader, err := store.Open(t.Context(), key)
			require.NoError(t, err)
			got, err := io.ReadAll(reader)
			require.NoError(t, errors.Join(err, reader.Close()))
			require.Equal(t, content, string(got))
		}
		broken := errors.New("the upload broke off")
		half := io.MultiReader(strings.NewReader("half"), iotest.ErrReader(broken))
		require.ErrorIs(t, store.Put(t.Context(), "tenant/half", half), broken)
		_, err := store.Open(t.Context(), "tenant/half")
		require.ErrorIs(t, err, os.ErrNotExist)
	}
}
