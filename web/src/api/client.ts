import { language, t } from "../i18n";
import { isObject, parseExact } from "./json";
import type { paths } from "./schema";
import type { Loose, Schemas } from "./types";

type Method = "get" | "post" | "put" | "delete";
type Json<T> = { content: { "application/json": T } };

export type PathOf<M extends Method> = {
  [P in keyof paths]: paths[P][M] extends { responses: unknown } ? P : never;
}[keyof paths];
export type DataOf<Operation> = Operation extends { responses: { 200: Json<{ data: infer Data }> } } ? Data : never;

export type InputOf<Operation> = {
  path?: Operation extends { parameters: { path: infer Path } } ? Path : never;
  /** Text is allowed throughout, since filters come from the address bar. */
  query?: Operation extends { parameters: { query?: infer Query } }
    ? { [K in keyof Query]?: Query[K] | string }
    : never;
  body?: Operation extends { requestBody?: Json<infer Body> } ? Loose<Body> : FormData;
  /** The Idempotency-Key. */
  key?: string;
};

/** A refusal, or with status 0 a server that could not be reached. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly details: Schemas["Fault"][] = [],
  ) {
    super(message);
  }

  /** Whether the server certainly did nothing. */
  get isRefusal() {
    return this.status >= 400 && this.status < 500;
  }
}

export const faultsOf = (error: unknown) => (error instanceof ApiError ? error.details : []);

export async function fetchJson(url: string, init?: RequestInit): Promise<unknown> {
  let response: Response;
  let reply: unknown;
  try {
    response = await fetch(url, init);
    reply = parseExact(await response.text());
  } catch {
    throw new ApiError(0, t("common.unreachable"));
  }
  if (response.ok) return reply;
  const { msg, details } = (isObject(reply) ? reply : {}) as Partial<Schemas["Failure"]>;
  throw new ApiError(response.status, msg ?? t("common.unreachable"), details);
}

type RawInput = { path?: unknown; query?: unknown; body?: unknown; key?: string };

async function send(method: Method, pattern: string, { path, query, body, key }: RawInput) {
  const url = pattern.replace(/\{(\w+)\}/g, (_, name: string) =>
    encodeURIComponent(String(isObject(path) && path[name])),
  );
  const given = Object.entries(query ?? {}).filter(([, value]) => value !== undefined && value !== "");
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  const isJson = body !== undefined && !(body instanceof FormData);
  const reply = await fetchJson(search ? `${url}?${search}` : url, {
    method: method.toUpperCase(),
    headers: {
      "Accept-Language": language,
      ...(key && { "Idempotency-Key": key }),
      ...(isJson && { "Content-Type": "application/json" }),
    },
    body: isJson ? JSON.stringify(body) : (body as FormData | undefined),
  });
  return (reply as { data: unknown }).data;
}

const caller =
  <M extends Method>(method: M) =>
  <P extends PathOf<M>>(path: P, input: InputOf<paths[P][M]> = {}) =>
    send(method, path, input) as Promise<DataOf<paths[P][M]>>;

/** Calls a route of the OpenAPI document and gives the data of its reply. */
export const api = { get: caller("get"), post: caller("post"), put: caller("put"), delete: caller("delete") };

export function uploadFile(file: File) {
  const body = new FormData();
  body.append("file", file);
  return send("post", "/workflow/file", { body }) as Promise<Schemas["File"]>;
}

/** Changes a thing that is stored, or else adds it, where one path takes both. */
export function putOrPost<P extends PathOf<"put"> & PathOf<"post">>(
  path: P,
  stored: object | undefined,
  input: InputOf<paths[P]["put"]>,
) {
  return send(stored ? "put" : "post", path, input);
}
