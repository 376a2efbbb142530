import { DownloadOutlined, UploadOutlined } from "@ant-design/icons";
import { App } from "antd";
import { useRef } from "react";
import { parseExact } from "../api/json";
import { t } from "../i18n";
import { IconButton } from "../ui/IconButton";
import { type Draft, definitionOf, draftOf } from "./draft";
import type { Edit } from "./useHistory";

type Props = { draft: Draft; edit: Edit<Draft>; fixedCode?: string; onImported: () => void };

/** Import and export, as the same JSON that the API and "countersign check" take. */
export function FileButtons({ draft, edit, fixedCode, onImported }: Props) {
  const { message } = App.useApp();
  const input = useRef<HTMLInputElement>(null);
  async function read(file: File) {
    try {
      const found = draftOf(parseExact(await file.text()));
      edit(() => ({ ...found, settings: { ...found.settings, flowCode: fixedCode ?? found.settings.flowCode } }));
      onImported();
      void message.success(t("designer.imported"));
    } catch {
      void message.error(t("designer.badFile"));
    }
  }
  function write() {
    const href = URL.createObjectURL(
      new Blob([JSON.stringify(definitionOf(draft), null, 2)], { type: "application/json" }),
    );
    Object.assign(document.createElement("a"), { href, download: `${draft.settings.flowCode}.json` }).click();
    URL.revokeObjectURL(href);
  }
  return (
    <>
      <input
        ref={input}
        type="file"
        accept=".json,application/json"
        hidden
        onChange={({ target }) => {
          if (target.files?.[0]) void read(target.files[0]);
          target.value = "";
        }}
      />
      <IconButton icon={<UploadOutlined />} label={t("designer.import")} onClick={() => input.current?.click()} />
      <IconButton icon={<DownloadOutlined />} label={t("designer.export")} onClick={write} />
    </>
  );
}
