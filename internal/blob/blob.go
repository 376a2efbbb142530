// Package blob keeps the bytes of uploaded files, on disk or in S3. Keys are the product's own,
// never a user's text.
package blob

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
)

// Store holds blobs. A Put that fails leaves nothing behind.
type Store interface {
	Put(ctx context.Context, key string, content io.Reader) error
	// Open fails with os.ErrNotExist if there is no such blob.
	Open(ctx context.Context, key string) (io.ReadCloser, error)
	// Delete succeeds also if there is no such blob.
	Delete(ctx context.Context, key string) error
}

// Disk is a store in a folder.
type Disk string

// Put implements Store. The bytes are on the disk when it returns.
func (d Disk) Put(_ context.Context, key string, content io.Reader) error {
	path := filepath.Join(string(d), key)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	if err := fill(file, content); err != nil {
		_ = os.Remove(path)
		return err
	}
	return nil
}

// fill writes a file through to the disk, and closes it whatever happens.
func fill(file *os.File, content io.Reader) error {
	defer func() { _ = file.Close() }()
	if _, err := io.Copy(file, content); err != nil {
		return err
	}
	if err := file.Sync(); err != nil {
		return err
	}
	return file.Close()
}

// Open implements Store.
func (d Disk) Open(_ context.Context, key string) (io.ReadCloser, error) {
	return os.Open(filepath.Join(string(d), key))
}

// Delete implements Store.
func (d Disk) Delete(_ context.Context, key string) error {
	if err := os.Remove(filepath.Join(string(d), key)); !errors.Is(err, os.ErrNotExist) {
		return err
	}
	return nil
}
