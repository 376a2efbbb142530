package e2e

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"mime"
	"mime/multipart"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// upload takes names and contents in turn.
func (c *client) upload(files ...string) reply { return c.postFiles("/workflow/file", files...) }

func (c *client) postFiles(path string, files ...string) reply {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for i := 0; i < len(files); i += 2 {
		part, err := form.CreateFormFile("file", files[i])
		require.NoError(c.t, err)
		_, _ = part.Write([]byte(files[i+1]))
	}
	require.NoError(c.t, form.Close())
	return c.call("POST", path, &body, "Content-Type", form.FormDataContentType())
}

func TestAFileComesBackAsADownload(t *testing.T) {
	w := newWorld(t)
	const page = "<html><script>alert(1)</script>"
	file := w.user("applicant").upload(`C:\docs\报销 "单".html`, page).data()
	require.Equal(t, fmt.Sprintf(`[%d,"%x"]`, len(page), sha256.Sum256([]byte(page))), file.Get("[size,sha256]").Raw)
	path := at("/workflow/file", file.Get("fileId"))
	w.user("ann").call("GET", path, nil).refused(404, "file_not_found")

	f := w.simpleFlow()
	stolen := obj{"flowId": f.id, "title": "Mine now", "attachment": file.Get("fileId").Int()}
	w.user("bob").call("POST", "/workflow/instance/start", stolen).refused(400, "unknown_file")
	f.start(nil, obj{"attachment": list{file.Get("fileId").Int()}})
	download := w.user("ann").call("GET", path, nil)
	disposition, parameters, err := mime.ParseMediaType(download.header.Get("Content-Disposition"))
	require.NoError(t, err)
	require.Equal(t, []string{page, "attachment", `报销 "单".html`, "application/octet-stream", "nosniff"},
		[]string{
			download.text,
			disposition,
			parameters["filename"],
			download.header.Get("Content-Type"),
			download.header.Get("X-Content-Type-Options"),
		})
}

func TestFilesGoWithAnOpinionOrAComment(t *testing.T) {
	w := newWorld(t)
	r := w.flow(nil, w.node("A", "ann"), w.node("B", "bob")).start(nil)
	upload := func(who string) int64 { return w.user(who).upload(who+".txt", who).data().Get("fileId").Int() }
	anns, bobs, strangers := upload("ann"), upload("bob"), upload("stranger")
	applicant := w.user("applicant")
	applicant.call("GET", at("/workflow/file", anns), nil).refused(404, "file_not_found")

	r.try("ann", "approve", obj{"attachment": list{anns, strangers}}).refused(400, "unknown_file")
	r.is(running, "A:ann")
	r.act("ann", "approve", obj{"attachment": list{anns}})
	comment := obj{"instanceId": r.id, "comment": "", "attachment": list{strangers}}
	w.user("bob").call("POST", "/workflow/comment/add", comment).refused(400, "unknown_file")
	w.user("bob").post("/workflow/comment/add", with(comment, obj{"attachment": list{bobs}}))

	seen := applicant.get("/workflow/instance/%d", r.id).Get("[attachment,records.1.attachment,files.#.name]")
	require.Equal(t, fmt.Sprintf(`[[],[%d],["ann.txt","bob.txt"]]`, anns), seen.Raw)
	comments := applicant.get("/workflow/comment/list?instanceId=%d", r.id).Get("result.#.attachment")
	require.Equal(t, fmt.Sprintf("[[%d]]", bobs), comments.Raw)
	for id, content := range map[int64]string{anns: "ann", bobs: "bob"} {
		require.Equal(t, content, applicant.call("GET", at("/workflow/file", id), nil).text)
		w.user("stranger").call("GET", at("/workflow/file", id), nil).refused(404, "file_not_found")
	}
}

func TestARefusedUploadLeavesNothing(t *testing.T) {
	w := newWorld(t)
	ann, largest := w.user("ann"), strings.Repeat("x", 50<<20)
	ann.upload("big", largest+"x").refused(413, "file_too_large", "50 MiB")
	ann.upload("a", "1", "b", "2").refused(400, "invalid_input", "one file")
	ann.call("POST", "/workflow/file", obj{}).refused(400, "invalid_input", "multipart")
	require.EqualValues(t, 50<<20, ann.upload("fits", largest).data().Get("size").Int())
	kept, err := os.ReadDir(filepath.Join(shared.data(), "files", w.tenant))
	require.NoError(t, err)
	require.Len(t, kept, 1)
}
