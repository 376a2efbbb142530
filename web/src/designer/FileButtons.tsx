import { DownloadOutlined, UploadOutlined } from "@ant-design/icons";
import { App } from "antd";
import { saveFile } from "../api/client";
import { parseExact } from "../api/json";
import { t } from "../i18n";
import { FileChooser } from "../ui/FileChooser";
import { IconButton } from "../ui/IconButton";
import { type Draft, definitionOf, draftOf } from "./draft";
import type { Edit } from "./useHistory";

type Props = { draft: Draft; edit: Edit<Draft>; fixedCode?: string; onImported: () => void };

/** Import and export, as the same JSON that the API and "countersign check" take. */
export function FileButtons({ draft, edit, fixedCode, onImported }: Props) {
  const { message } = App.useApp();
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
  const write = () =>
    saveFile(
      new Blob([JSON.stringify(definitionOf(draft), null, 2)], { type: "application/json" }),
      `${draft.settings.flowCode}.json`,
    );
  return (
    <>
      <FileChooser accept=".json,application/json" onChoose={read}>
        {(open) => <IconButton icon={<UploadOutlined />} label={t("designer.import")} onClick={open} />}
      </FileChooser>
      <IconButton icon={<DownloadOutlined />} label={t("designer.export")} onClick={write} />
    </>
  );
}
