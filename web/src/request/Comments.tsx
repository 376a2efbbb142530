import { useInfiniteQuery, useIsMutating } from "@tanstack/react-query";
import { Button, Input } from "antd";
import { useId, useState } from "react";
import { api } from "../api/client";
import { useAction } from "../api/hooks";
import { FileInput, FileList, uploading } from "../form/Files";
import { t } from "../i18n";
import { formatTime } from "../i18n/format";
import { Avatar } from "../ui/Avatar";
import { Loaded } from "../ui/Loaded";

export function Comments({ instanceId }: { instanceId: number }) {
  const query = useInfiniteQuery({
    // Live updates find a query by its route and its request.
    queryKey: ["/workflow/comment/list", { query: { instanceId } }, "pages"],
    queryFn: ({ pageParam }) => api.get("/workflow/comment/list", { query: { instanceId, pageNum: pageParam } }),
    initialPageParam: 1,
    getNextPageParam: (page) => (page.pageIndex < page.totalPage ? page.pageIndex + 1 : undefined),
  });
  const [text, setText] = useState("");
  const [attachment, setAttachment] = useState<number[]>([]);
  const id = useId();
  const add = useAction(
    (said: { comment: string; attachment: number[] }, key) =>
      api.post("/workflow/comment/add", { key, body: { instanceId, ...said } }),
    {
      onDone: () => {
        setText("");
        setAttachment([]);
      },
    },
  );
  const isUploading = useIsMutating(uploading) > 0;
  const isReady = (text.trim() !== "" || attachment.length > 0) && !isUploading;
  const send = () => isReady && add.run({ comment: text, attachment });
  return (
    <>
      {query.hasNextPage && (
        <Button type="link" loading={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
          {t("request.earlier")}
        </Button>
      )}
      <Loaded query={query}>
        {({ pages }) =>
          pages
            .flatMap((page) => page.result ?? [])
            .reverse()
            .map((comment) => (
              <article key={comment.commentId} className="comment">
                <Avatar name={comment.nickName} />
                <div className="grow text">
                  <p>
                    <strong>{comment.nickName}</strong> <span className="muted">{formatTime(comment.createTime)}</span>
                  </p>
                  <p>{comment.comment}</p>
                  <FileList ids={comment.attachment ?? []} />
                </div>
              </article>
            ))
        }
      </Loaded>
      <Input.TextArea
        id={id}
        aria-label={t("request.writeComment")}
        placeholder={t("request.writeComment")}
        rows={2}
        maxLength={2000}
        value={text}
        readOnly={add.busy}
        onChange={(event) => setText(event.target.value)}
        onPressEnter={(event) => (event.ctrlKey || event.metaKey) && send()}
      />
      <div inert={add.busy}>
        <FileInput control={{ id: `${id}files`, "aria-labelledby": id }} ids={attachment} update={setAttachment} />
      </div>
      <div>
        <Button disabled={!isReady} loading={add.busy} onClick={send}>
          {t("request.comment")}
        </Button>
      </div>
    </>
  );
}
