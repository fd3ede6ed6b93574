// What a coroutine can await. `Agent` has the same names, and says what each does.
import { Act, Channel, type Message } from "./generated/wits/talk_pb.js";
import type { Percept } from "./generated/wits/turn_pb.js";
import type { Seat } from "./seat.js";
import { compose, SERVICE_TOPIC, type Content } from "./talk.js";

const ENDINGS = [Act.INFORM, Act.FAILURE, Act.REFUSE, Act.NOT_UNDERSTOOD];
const callsByBid = new WeakMap<Message, Message>();

export function deadline(seat: Seat, ticks: number): number {
  if (ticks !== Infinity && !(Number.isSafeInteger(ticks) && ticks >= 0))
    throw new RangeError(`an agent waits for a whole number of ticks, and not ${ticks}`);
  return seat.tick + ticks;
}

// The message leaves only when the thought lands.
function replyBy(seat: Seat, within: number): number {
  const until = deadline(seat, within) + seat.profile.thinks;
  return until === Infinity ? 0 : until;
}

export async function sleep(seat: Seat, ticks: number): Promise<void> {
  const until = deadline(seat, ticks);
  while (seat.tick < until) await seat.coroutines.pause(until);
}

export async function next<Part>(
  seat: Seat,
  partOf: (percept: Percept) => Part | undefined,
): Promise<Part> {
  for (;;) {
    await seat.coroutines.pause();
    const part = partOf(seat.percept);
    if (part) return part;
  }
}

export async function receive(
  seat: Seat,
  conversation: string,
  until: number,
  isWanted: (message: Message) => boolean,
  isInVain = (): boolean => false,
): Promise<Message | undefined> {
  const release = seat.inbox.reserve(conversation);
  try {
    for (;;) {
      const message = seat.inbox.take(conversation, isWanted);
      if (message || isInVain() || seat.tick >= until) return message;
      await seat.coroutines.pause(until);
    }
  } finally {
    release();
  }
}

function newConversation(seat: Seat): string {
  return `${seat.name}/${seat.messagesSent + 1n}`;
}

function answerTo(seat: Seat, message: Message, acts?: Act[]): Promise<Message | undefined> {
  const sent = seat.send(message);
  return receive(
    seat,
    message.conversation,
    Number(message.replyBy) || Infinity,
    ({ sender, act }) => sender === message.to && (acts?.includes(act) ?? true),
    () => seat.percept.bounces.some(({ messageId }) => messageId === sent),
  );
}

export function ask(
  seat: Seat,
  to: string,
  content: Content,
  { act = Act.REQUEST, within = 20, aloud = false },
): Promise<Message | undefined> {
  if (within === 0)
    throw new RangeError("a reply takes at least two ticks to come; give a larger `within`");
  const channel = aloud ? Channel.SPEECH : Channel.MAIL;
  const envelope = { conversation: newConversation(seat), replyBy: replyBy(seat, within) };
  return answerTo(seat, compose(content, { ...envelope, act, channel, to }));
}

export async function callForBids(
  seat: Seat,
  content: Content,
  { service = "", to = [] as string[], within = 3 },
): Promise<Message[]> {
  if (!service && to.length === 0) return [];
  const [conversation, until] = [newConversation(seat), replyBy(seat, within)];
  const envelope = { act: Act.CFP, channel: Channel.MAIL, conversation, replyBy: until };
  const call = compose(content, envelope);
  if (call.content.case === "commission" && service) call.content.value.service = service;
  const silent = new Set([to].flat());
  for (const name of silent) seat.send({ ...call, to: name });
  if (silent.size === 0) seat.send({ ...call, topic: SERVICE_TOPIC + service });
  const allHaveAnswered = (): boolean => {
    for (const bounce of seat.percept.bounces)
      if (bounce.conversation === conversation) silent.delete(bounce.to);
    return to.length > 0 && silent.size === 0;
  };
  const bids: Message[] = [];
  for (;;) {
    const reply = await receive(seat, conversation, until || Infinity, () => true, allHaveAnswered);
    if (!reply) return bids;
    silent.delete(reply.sender);
    callsByBid.set(reply, call);
    if (reply.act === Act.PROPOSE) bids.push(reply);
  }
}

export function award(
  seat: Seat,
  winner: Message,
  bids: Message[],
  within: number,
): Promise<Message | undefined> {
  const { channel, conversation, sender } = winner;
  for (const to of new Set(bids.map((bid) => bid.sender)))
    if (to !== sender)
      seat.send(compose(undefined, { act: Act.REJECT_PROPOSAL, channel, conversation, to }));
  const envelope = { act: Act.ACCEPT_PROPOSAL, replyBy: replyBy(seat, within) };
  const address = { ...envelope, channel, conversation, to: sender };
  return answerTo(seat, compose(callsByBid.get(winner)?.content, address), ENDINGS);
}
