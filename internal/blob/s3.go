package blob

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"
)

// S3Options name a bucket. An Endpoint is for services other than Amazon's.
type S3Options struct {
	Bucket, Endpoint, Region string
	// VirtualHosted puts the bucket into the Endpoint's host name instead of its path.
	VirtualHosted bool
	// Without keys the SDK looks for its own: in the environment, in its files, or from a role.
	AccessKey, SecretKey, SessionToken string
}

const defaultRegion = "us-east-1"

func (o S3Options) config(ctx context.Context) (aws.Config, error) {
	if o.AccessKey == "" && o.SecretKey == "" && o.SessionToken == "" {
		return config.LoadDefaultConfig(ctx, config.WithRegion(o.Region), config.WithDefaultRegion(defaultRegion))
	}
	if o.AccessKey == "" || o.SecretKey == "" {
		return aws.Config{}, errors.New("give both --s3-access-key and --s3-secret-key, or no key and no token")
	}
	// The flags then say everything, so that a profile or an AWS_ variable for another program changes nothing.
	keys := credentials.NewStaticCredentialsProvider(o.AccessKey, o.SecretKey, o.SessionToken)
	return aws.Config{Region: cmp.Or(o.Region, defaultRegion), Credentials: keys}, nil
}

func (o S3Options) apply(settings *s3.Options) {
	if o.Endpoint != "" {
		settings.BaseEndpoint = &o.Endpoint
	}
	settings.UsePathStyle = settings.BaseEndpoint != nil && !o.VirtualHosted
	// Many compatible services lack Amazon's newer checksums.
	settings.RequestChecksumCalculation = aws.RequestChecksumCalculationWhenRequired
	settings.ResponseChecksumValidation = aws.ResponseChecksumValidationWhenRequired
}

// S3 is a store in a bucket.
type S3 struct {
	client *s3.Client
	bucket *string
}

// OpenS3 checks that the bucket can be reached.
func OpenS3(ctx context.Context, options S3Options) (*S3, error) {
	settings, err := options.config(ctx)
	if err != nil {
		return nil, fmt.Errorf("cannot set up S3: %w", err)
	}
	store := &S3{client: s3.NewFromConfig(settings, options.apply), bucket: &options.Bucket}
	if _, err := store.client.HeadBucket(ctx, &s3.HeadBucketInput{Bucket: store.bucket}); err != nil {
		const advice = "check the --s3 flags and the credentials"
		return nil, fmt.Errorf("cannot use the bucket %q; %s: %w", options.Bucket, advice, err)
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
	if err != nil {
		return err
	}
	body := io.NewSectionReader(spool, 0, size)
	_, err = s.client.PutObject(ctx, &s3.PutObjectInput{Bucket: s.bucket, Key: &key, Body: body})
	return err
}

// Open implements Store.
func (s *S3) Open(ctx context.Context, key string) (io.ReadCloser, error) {
	object, err := s.client.GetObject(ctx, &s3.GetObjectInput{Bucket: s.bucket, Key: &key})
	if _, missing := errors.AsType[*types.NoSuchKey](err); missing {
		return nil, fmt.Errorf("%w: %w", os.ErrNotExist, err)
	} else if err != nil {
		return nil, err
	}
	return object.Body, nil
}

// Delete implements Store. A bucket with versions keeps the object's earlier ones.
func (s *S3) Delete(ctx context.Context, key string) error {
	_, err := s.client.DeleteObject(ctx, &s3.DeleteObjectInput{Bucket: s.bucket, Key: &key})
	return err
}
