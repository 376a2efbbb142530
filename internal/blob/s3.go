package blob

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/aws/aws-sdk-go-v2/service/s3"
)

// S3Options name a bucket. An Endpoint is for services other than Amazon's.
type S3Options struct{ Bucket, Endpoint, Region, AccessKey, SecretKey string }

// S3 is a store in a bucket.
type S3 struct {
	client *s3.Client
	bucket *string
}

// OpenS3 checks that the bucket can be reached.
func OpenS3(ctx context.Context, options S3Options) (*S3, error) {
	settings := s3.Options{
		Region: options.Region, Credentials: credentials.NewStaticCredentialsProvider(options.AccessKey, options.SecretKey, ""),
		// Many compatible services lack Amazon's newer checksums.
		RequestChecksumCalculation: aws.RequestChecksumCalculationWhenRequired, ResponseChecksumValidation: aws.ResponseChecksumValidationWhenRequired,
	}
	if options.Endpoint != "" {
		settings.BaseEndpoint, settings.UsePathStyle = &options.Endpoint, true
	}
	store := &S3{client: s3.New(settings), bucket: &options.Bucket}
	if _, err := store.client.HeadBucket(ctx, &s3.HeadBucketInput{Bucket: store.bucket}); err != nil {
		return nil, fmt.Errorf("cannot use the bucket %q; check the --s3 flags: %w", options.Bucket, err)
	}
	return store, nil
}

// Put implements Store. S3 needs the length first, so the content passes through a temporary file.
func (s *S3) Put(ctx context.Context, key string, content io.Reader) error {
	spool, err := os.CreateTemp("", "countersign-upload")
	if err != nil {
		return err
	}
	defer func() { _, _ = spool.Close(), os.Remove(spool.Name()) }()
	size, err := io.Copy(spool, content)
	if err == nil {
		_, err = s.client.PutObject(ctx, &s3.PutObjectInput{Bucket: s.bucket, Key: &key, Body: io.NewSectionReader(spool, 0, size)})
	}
	return err
}

// Open implements Store.
func (s *S3) Open(ctx context.Context, key string) (io.ReadCloser, error) {
	object, err := s.client.GetObject(ctx, &s3.GetObjectInput{Bucket: s.bucket, Key: &key})
	if err != nil {
		return nil, err
	}
	return object.Body, nil
}
