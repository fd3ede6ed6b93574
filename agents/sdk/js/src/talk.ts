// Speech and mail.
import { checked, isRecord, type Fields } from "./checked.js";
import { MessageSchema, type Act, type Message } from "./generated/wits/talk_pb.js";

export const SERVICE_TOPIC = "service:";

type Typed = Fields<typeof MessageSchema>["content"];

/** Text, bytes, a plain object, or typed content such as `{ case: "where", value: { type } }`. */
export type Content = string | Uint8Array | Typed | (Record<string, unknown> & { case?: never });

export interface Envelope {
  /** `Act.INFORM` unless given. */
  act?: Act;
  conversation?: string;
  /** The last tick on which a reply is awaited. */
  replyBy?: number | bigint;
}

export type Address = Envelope & Pick<Fields<typeof MessageSchema>, "channel" | "to" | "topic">;

/** The content as it was sent: text, bytes, a plain object, or the value of typed content. */
export function contentOf({ content }: Message): unknown {
  return content.case === "json" ? JSON.parse(content.value) : content.value;
}

// JSON.stringify would turn these into null or {}, without a word.
function refuseLosses(key: string, value: unknown): unknown {
  if (typeof value === "bigint" && Number.isSafeInteger(Number(value))) return Number(value);
  const isLost = typeof value === "number" && !Number.isFinite(value);
  if (isLost || value instanceof Map || value instanceof Set)
    throw new TypeError(`the content's "${key}" is nothing that JSON has`);
  return value;
}

function typed(content: Content): Typed {
  if (typeof content === "string") return { case: "text", value: content };
  if (content instanceof Uint8Array) return { case: "data", value: content };
  if (!isRecord(content) || String(Object.keys(content).sort()).match(/^case(,value)?$/))
    return content as Typed;
  return { case: "json", value: JSON.stringify(content, refuseLosses) };
}

export function compose(content: Content, address: Address): Message {
  const fields = { ...address, content: typed(content) } as Fields<typeof MessageSchema>;
  const message = checked(MessageSchema, fields);
  const task = message.content.case === "commission" ? message.content.value.task : undefined;
  if (task && !task.title) task.title = task.kind.case ?? "";
  return message;
}
