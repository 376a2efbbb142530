import { json } from "node:stream/consumers";
import { listen } from "./listen";

const approval = { nodeType: "approval", approvers: [], signType: "any", hiddenFields: [] };

/** What the stand-in says to each prompt. */
const answers: Record<string, object> = {
  "flow-generate": {
    flowCode: "travel",
    flowName: "Travel",
    formItems: [{ field: "cost", label: "Cost", type: "number", required: true }],
    nodes: [
      { ...approval, nodeId: -1, nodeName: "Their boss", approverType: "manager" },
      { ...approval, nodeId: -2, nodeName: "Travel desk", approverType: "roles", approvers: ["Travel agents"] },
    ],
    nodeLinks: [{ sourceNodeId: -1, targetNodeId: -2, conditions: [] }],
  },
  "flow-analyze": { advice: [{ nodeId: null, message: "Give each step a deadline." }] },
  "flow-match": { flowCode: "leave", title: "Two days by the sea" },
  "form-fill": {
    values: [
      { field: "kind", value: "Annual" },
      { field: "period", value: '["2027-06-03", "2027-06-04"]' },
      { field: "days", value: "two" },
    ],
  },
  "instance-summary": { summary: "<b>Short</b> leave in June." },
  "approval-summary": { summary: "A step was taken." },
  "approval-suggest": { opinion: "Enjoy the sea." },
  "risk-check": { level: "low", explanation: "It is short.", advice: "Approve it." },
};

type Question = { messages: { content: string }[]; response_format: { json_schema: { name: string } } };

/** A stand-in model server. It refuses any question whose data holds the word "unspeakable". */
export const startModel = () =>
  listen(async (request, reply) => {
    const { messages, response_format } = (await json(request)) as Question;
    const message = messages.at(-1)?.content.includes("unspeakable")
      ? { refusal: "No." }
      : { content: JSON.stringify(answers[response_format.json_schema.name]) };
    reply.setHeader("Content-Type", "application/json");
    reply.end(JSON.stringify({ choices: [{ finish_reason: "stop", message: { role: "assistant", ...message } }] }));
  });
