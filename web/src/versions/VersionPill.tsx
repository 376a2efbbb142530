import { t } from "../i18n";
import { Pill } from "../ui/Pill";

type Version = { version: number; isCurrent: boolean; isDraft: number };

export function VersionPill({ version: { version, isCurrent, isDraft } }: { version: Version }) {
  const state = t(isCurrent ? "versions.current" : isDraft ? "versions.draft" : "common.disabled");
  return (
    <Pill tone={isCurrent ? "green" : isDraft ? "blue" : "grey"}>
      v{version} · {state}
    </Pill>
  );
}
