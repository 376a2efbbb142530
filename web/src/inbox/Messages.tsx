import { Button } from "antd";
import { api } from "../api/client";
import { useGet } from "../api/hooks";
import type { Schemas } from "../api/types";
import { Permission, useSession } from "../app/session";
import { t } from "../i18n";
import { ActionButton } from "../ui/ActionButton";
import { Card, Page } from "../ui/Page";
import { useSearch } from "../ui/useSearch";
import { Entries, Entry } from "./Entries";

async function readAll() {
  for (;;) {
    const { result, totalPage } = await api.get("/workflow/message/list", { query: { isRead: false, pageSize: 200 } });
    if (result?.length)
      await api.post("/workflow/message/read", { body: { ids: result.map((message) => message.messageId) } });
    if (totalPage <= 1) return;
  }
}

/** A rule's author wrote the address, and a form may have filled part of it in. */
const isSafeLink = (url: string) => /^(https?:\/\/|\/)/i.test(url);

/** The owner of controls hears of a hold, but is not shown the request for that. */
function linkOf({ kind, instanceId }: Schemas["Message"], can: (permission: string) => boolean) {
  const onlyOwns = can(Permission.editControls) && !can(Permission.waive) && !can(Permission.monitor);
  if (kind === "control" && onlyOwns) return "/admin/controls";
  return instanceId ? `/requests/${instanceId}` : undefined;
}

export function Messages() {
  const { can } = useSession();
  const [{ page }] = useSearch();
  const query = useGet("/workflow/message/list", { query: { pageNum: page } }, { keepPrevious: true });
  return (
    <Page
      title={t("nav.messages")}
      tools={
        <ActionButton type="default" size="middle" act={readAll} done="">
          {t("inbox.readAll")}
        </ActionButton>
      }
    >
      <Card>
        <Entries query={query}>
          {(message) => (
            <Entry
              key={message.messageId}
              to={linkOf(message, can)}
              title={message.title}
              summary={message.summary}
              time={message.createTime}
              unread={!message.isRead}
              state={message.buttons
                .filter((button) => isSafeLink(button.url))
                .map(({ text, url }) => (
                  <Button
                    key={text + url}
                    className="above"
                    size="small"
                    href={url}
                    target="_blank"
                    rel="noopener noreferrer"
                  >
                    {text}
                  </Button>
                ))}
            >
              {message.content}
            </Entry>
          )}
        </Entries>
      </Card>
    </Page>
  );
}
