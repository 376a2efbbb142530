// Package files keeps track of uploads, and of the requests that hold them.
package files

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/auth"
	"github.com/countersign/countersign/internal/db"
	"github.com/countersign/countersign/internal/visibility"
)

// Noun names a file in refusals.
var Noun = db.Noun{Name: "file", Key: "noun.file"}

// attachmentField stands for the attachments of a request, its actions and its comments, which
// everyone who sees the request may open.
const attachmentField = ""

// File describes an upload. Its bytes are in the blob store.
type File struct {
	bun.BaseModel `bun:"files,alias:f" json:"-"`

	Tenant     string    `json:"-"`
	FileID     int64     `json:"fileId" bun:",nullzero"`
	Name       string    `json:"name"`
	Size       int64     `json:"size"`
	SHA256     string    `json:"sha256" bun:"sha256"`
	BlobKey    string    `json:"-"`
	UploaderID int64     `json:"-"`
	CreateTime time.Time `json:"createTime" bun:",nullzero"`
}

// Add notes the caller's upload. Until a request holds it, only they can read it.
func Add(ctx context.Context, c *auth.Caller, file File) (File, error) {
	file.Tenant, file.UploaderID = c.Code, c.ID
	err := c.DB.NewInsert().Model(&file).Returning("file_id, create_time").Scan(ctx)
	return file, err
}

// Read reads a file that the caller uploaded, or that is held by a field which they may see.
func Read(ctx context.Context, c *auth.Caller, id int64) (file File, err error) {
	err = c.From(&file).Where("file_id = ?", id).Scan(ctx)
	if err != nil || file.UploaderID == c.ID {
		return file, Noun.Found(id, err)
	}
	var uses []struct {
		InstanceID int64
		Field      string
	}
	err = c.Query(`
		SELECT instance_id, field FROM instance_files JOIN instances i USING (tenant, instance_id)
		WHERE tenant = ?0 AND file_id = ?1 AND ?2`, id, visibility.Requests(c)).Scan(ctx, &uses)
	if err != nil {
		return File{}, fmt.Errorf("find the requests that hold file %d: %w", id, err)
	}
	for _, use := range uses {
		seesField, err := visibility.FieldsSeen(ctx, c, use.InstanceID)
		if err != nil {
			return File{}, err
		}
		if use.Field == attachmentField || seesField(use.Field) {
			return file, nil
		}
	}
	return File{}, Noun.NotFound(id)
}

// OfRequest lists, once each, the files in a request's attachment and in the fields that the reader sees.
func OfRequest(ctx context.Context, t *db.Tenant, instanceID int64, seesField definitions.Sight) ([]File, error) {
	var rows []struct {
		File `bun:",extend"`

		Field string `bun:",scanonly"`
	}
	err := t.From(&rows).ColumnExpr("?TableColumns, field").Join("JOIN instance_files USING (tenant, file_id)").
		Where("instance_id = ?", instanceID).Order("file_id").Scan(ctx)
	seen := []File{}
	for _, row := range rows {
		if row.Field == attachmentField || seesField(row.Field) {
			seen = append(seen, row.File)
		}
	}
	return slices.CompactFunc(seen, func(a, b File) bool { return a.FileID == b.FileID }), err
}

// BlobKey says where a file's bytes are.
func BlobKey(ctx context.Context, t *db.Tenant, fileID int64) (key string, err error) {
	err = t.Query("SELECT blob_key FROM files WHERE tenant = ?0 AND file_id = ?1", fileID).Scan(ctx, &key)
	return key, Noun.Found(fileID, err)
}
