import { DeleteOutlined } from "@ant-design/icons";
import { t } from "../i18n";
import { IconButton } from "../ui/IconButton";

export function PanelHead({ title, onRemove }: { title: string; onRemove: () => void }) {
  return (
    <div className="row tight">
      <h2 className="grow text">{title}</h2>
      <IconButton danger icon={<DeleteOutlined />} label={t("common.delete")} onClick={onRemove} />
    </div>
  );
}
