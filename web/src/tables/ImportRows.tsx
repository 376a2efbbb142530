import { UploadOutlined } from "@ant-design/icons";
import { Button } from "antd";
import { useState } from "react";
import { EncodingField } from "../admin/EncodingField";
import { upload } from "../api/client";
import { t } from "../i18n";
import { FileChooser } from "../ui/FileChooser";
import type { Table } from "./rows";
import { SaveDialog } from "./SaveDialog";

type Props = { table: Table; disabled: boolean; onSaved: (later?: number) => void };

export function ImportRows({ table, disabled, onSaved }: Props) {
  const [file, setFile] = useState<File>();
  const [encoding, setEncoding] = useState("utf-8");
  return (
    <>
      <FileChooser accept=".xlsx,.csv,.tsv,.txt" onChoose={setFile}>
        {(open) => (
          <Button icon={<UploadOutlined aria-hidden />} disabled={disabled} onClick={open}>
            {t("tables.import")}
          </Button>
        )}
      </FileChooser>
      {file && (
        <SaveDialog
          title={t("tables.importTitle", { name: file.name })}
          table={table}
          variant={encoding}
          send={(saving) =>
            upload("/workflow/datatable/import/{id}", file, {
              path: { id: table.tableId },
              query: { ...saving, encoding },
            })
          }
          onSaved={onSaved}
          onClose={() => setFile(undefined)}
        >
          <p className="muted">{t("tables.importHint")}</p>
          {!/\.xlsx$/i.test(file.name) && <EncodingField value={encoding} onChange={setEncoding} />}
        </SaveDialog>
      )}
    </>
  );
}
