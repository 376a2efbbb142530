import type { Page } from "@playwright/test";
import { button, expect, expectStatus } from "./app";
import { password } from "./server";

export async function call(page: Page, path: string, data?: unknown) {
  const reply = await (data ? page.request.post(path, { data }) : page.request.get(path));
  expect(reply.ok(), await reply.text()).toBe(true);
  return (await reply.json()).data;
}

/** A flow, and an applicant of the same name. The administrator approves. */
export async function setUp(admin: Page, name: string, formItems: object[], review: object = {}) {
  const { userId } = (await call(admin, "/getInfo")).user;
  await call(admin, "/system/user", { userName: name, nickName: `Test ${name}`, password });
  const nodes = [{ nodeId: -1, nodeName: "Review", nodeType: 1, approverId: [userId], ...review }];
  return call(admin, "/workflow/definition", { flowCode: name, flowName: name, formItems, nodes });
}

export const ownRequests = async (page: Page) => (await call(page, "/workflow/instance/my")).result ?? [];

export async function submitted(page: Page) {
  await button(page, "Submit").click();
  await expectStatus(page, "In progress");
  return call(page, `/workflow/instance/${page.url().split("/").at(-1)}`);
}

export const row = (page: Page, number: number) => page.getByRole("group", { name: `Row ${number}` });
