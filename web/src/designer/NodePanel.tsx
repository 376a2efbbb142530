import { Input } from "antd";
import { type ComponentType, useState } from "react";
import { asksPeople, type FlowNode, NodeType } from "../api/types";
import { t, word } from "../i18n";
import { Field } from "../ui/Field";
import { Approvers } from "./Approvers";
import { Rejection, Restrictions } from "./decisions";
import { changeNode, remove } from "./edits";
import { WaysOut } from "./LinkPanel";
import { PanelHead } from "./PanelHead";
import { PermissionGrid } from "./PermissionGrid";
import { Advanced, OwnCondition, type SectionProps, Webhooks } from "./sections";
import { Timeout } from "./Timeout";

type Section = {
  title: string;
  Content: ComponentType<SectionProps>;
  applies?: (node: FlowNode) => boolean;
  /** A section starts folded unless it is in use. */
  used: (node: FlowNode) => unknown;
};

const isApproval = (node: FlowNode) => node.nodeType === NodeType.approval;

/** Every node setting is in one of these. */
const sections: Section[] = [
  { title: t("designer.people"), Content: Approvers, applies: asksPeople, used: () => true },
  {
    title: t("designer.waysOut"),
    Content: WaysOut,
    applies: (node) => node.nodeType !== NodeType.end,
    used: () => true,
  },
  { title: t("designer.ownCondition"), Content: OwnCondition, applies: asksPeople, used: (node) => node.conditionOp },
  {
    title: t("designer.deadline"),
    Content: Timeout,
    applies: isApproval,
    used: (node) => node.timeoutHours || node.remindEveryHours,
  },
  {
    title: t("designer.rejection"),
    Content: Rejection,
    applies: isApproval,
    used: (node) => node.rejectStrategy || node.vetoRule,
  },
  {
    title: t("designer.restrictions"),
    Content: Restrictions,
    applies: isApproval,
    used: (node) => node.requiredFields?.length || node.disabledActions?.length,
  },
  {
    title: word("designerTab", "permissions"),
    Content: ({ draft, edit, node }) => <PermissionGrid draft={draft} edit={edit} node={node} />,
    applies: asksPeople,
    used: (node) => node.fieldPermissions?.length,
  },
  { title: t("nav.webhooks"), Content: Webhooks, used: (node) => node.enterWebhookId || node.leaveWebhookId },
  { title: t("designer.advanced"), Content: Advanced, used: (node) => node.parallelGroup },
];

export function NodePanel(props: Omit<SectionProps, "set">) {
  const { node, edit } = props;
  const set = (change: Partial<FlowNode>) =>
    edit((draft) => changeNode(draft, node.nodeKey, change), node.nodeKey + Object.keys(change));
  const [opened] = useState(node);
  return (
    <>
      <PanelHead
        title={word("nodeType", node.nodeType)}
        onRemove={() => edit((draft) => remove(draft, node.nodeKey))}
      />
      <Field label={t("common.name")}>
        {(control) => (
          <Input
            {...control}
            maxLength={100}
            value={node.nodeName}
            onChange={(event) => set({ nodeName: event.target.value })}
          />
        )}
      </Field>
      {sections
        .filter(({ applies }) => applies?.(node) ?? true)
        .map(({ title, Content, used }) => (
          <details key={title} open={Boolean(used(opened))}>
            <summary>{title}</summary>
            <div className="stack">
              <Content {...props} set={set} />
            </div>
          </details>
        ))}
    </>
  );
}
