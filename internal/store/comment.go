package store

import (
	"context"
	"strings"
	"time"

	"github.com/uptrace/bun"
)

// Comment is a remark on an instance. It never moves the instance.
type Comment struct {
	bun.BaseModel `bun:"comments,alias:c" json:"-"`

	Tenant     string    `json:"-"`
	CommentID  int64     `json:"commentId" bun:",nullzero"`
	InstanceID int64     `json:"instanceId"`
	UserID     int64     `json:"userId"`
	UserName   string    `json:"userName"`
	NickName   string    `json:"nickName"`
	Comment    string    `json:"comment"`
	CreateTime time.Time `json:"createTime" bun:",nullzero"`
}

// AddComment comments on an instance that the caller may see, in any status.
func (c *Caller) AddComment(ctx context.Context, key Key, instanceID int64, text string) (Comment, error) {
	comment := Comment{Tenant: c.Code, InstanceID: instanceID, UserID: c.ID, UserName: c.UserName, NickName: c.NickName, Comment: text}
	if strings.TrimSpace(text) == "" {
		return comment, invalid("comment", "The comment is empty.", "评论内容不能为空。")
	}
	if _, err := c.Instance(ctx, instanceID); err != nil {
		return comment, err
	}
	err := c.once(ctx, key, &comment, func(t *Tenant) error {
		return t.db.NewInsert().Model(&comment).Returning("comment_id, create_time").Scan(ctx)
	})
	return comment, err
}

// Comments lists the comments on an instance that the caller may see.
func (c *Caller) Comments(ctx context.Context, instanceID int64, paging Paging) (Page[Comment], error) {
	if _, err := c.Instance(ctx, instanceID); err != nil {
		return Page[Comment]{}, err
	}
	return pageOf[Comment](ctx, c.from((*Comment)(nil)).Where("instance_id = ?", instanceID), paging, "comment_id DESC")
}
