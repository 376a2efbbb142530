import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { ApiError } from "../api/client";
import { type Saving, saverOf } from "./saver";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

type Call = { body: string; revision: string; replaces?: string[]; answer: (failure?: ApiError) => Promise<unknown> };

function watched() {
  const calls: Call[] = [];
  const seen: { state?: Saving } = {};
  const saver = saverOf<string>(
    (body, revision, replaces) =>
      new Promise((resolve, reject) => {
        function answer(failure?: ApiError) {
          if (failure) reject(failure);
          else resolve({ revision, instanceId: 0 });
          return vi.advanceTimersByTimeAsync(0);
        }
        calls.push({ body, revision, replaces, answer });
      }),
    { replaces: ["first"], unsaved: false },
    (state) => Object.assign(seen, { state }),
  );
  function type(...texts: string[]) {
    for (const text of texts) saver.change(text);
    vi.advanceTimersByTime(1000);
    return calls.at(-1) as Call;
  }
  return { calls, seen, saver, type };
}

const clash = new ApiError(409, "Changed", [], "draft_changed");

test("a save may replace one whose reply never came, and that one's late refusal is ignored", async () => {
  const { calls, seen, type } = watched();
  const [slow, next] = [type("a", "ab"), type("abc")];
  expect(calls.map(({ body }) => body)).toEqual(["ab", "abc"]);
  expect(next.replaces).toEqual(["first", slow.revision]);
  await next.answer();
  await slow.answer(clash);
  expect(seen.state).toEqual({ replaces: [next.revision], unsaved: false, instanceId: 0 });
});

test("a save that got no answer is repeated as it was", async () => {
  const { calls, seen, type } = watched();
  const { revision, answer } = type("a");
  await answer(new ApiError(0, "Unreachable"));
  expect(seen.state).toMatchObject({ unsaved: true, error: { status: 0 } });
  vi.advanceTimersByTime(5000);
  expect(calls[1]).toMatchObject({ body: "a", revision, replaces: ["first"] });
});

test("after a clash nothing is saved until the person says so", async () => {
  const { calls, saver, type } = watched();
  await type("a").answer(clash);
  type("ab");
  expect(calls).toHaveLength(1);
  saver.flush(true);
  expect(calls[1]).toMatchObject({ body: "ab", replaces: undefined });
});
