import { download } from "../api/client";
import type { Detail } from "../api/types";
import { t } from "../i18n";
import { ownZone } from "../i18n/format";
import { DownloadButton } from "../ui/DownloadButton";

export function PdfButton({ request: { instanceId: id, number } }: { request: Detail }) {
  const name = `${number || `request-${id}`}.pdf`;
  const input = { path: { id }, query: { timezone: ownZone } };
  return (
    <DownloadButton title={t("request.pdfHint")} get={() => download("/workflow/instance/pdf/{id}", name, input)}>
      PDF
    </DownloadButton>
  );
}
