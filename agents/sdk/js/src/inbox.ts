// What has reached an agent while it has coroutines, and none of them has taken yet.
import type { Message } from "./generated/wits/talk_pb.js";

const MOST_KEPT = 10_000;

export class Inbox {
  #messages: Message[] = [];
  readonly #reserved: string[] = [];

  add(messages: Message[], ownName: string): void {
    const heard = messages.filter(({ to }) => !to || to === ownName);
    if (heard.length > 0) this.#messages = this.#messages.concat(heard).slice(-MOST_KEPT);
  }

  clear(): void {
    this.#messages = [];
  }

  /** Until the result is called, only those who name the conversation are given its messages. */
  reserve(conversation: string): () => void {
    this.#reserved.push(conversation);
    return () => this.#reserved.splice(this.#reserved.indexOf(conversation), 1);
  }

  take(conversation: string, isWanted: (message: Message) => boolean): Message | undefined {
    const isOpen = (heldIn: string): boolean =>
      conversation ? heldIn === conversation : !heldIn || !this.#reserved.includes(heldIn);
    const index = this.#messages.findIndex((each) => isOpen(each.conversation) && isWanted(each));
    return index < 0 ? undefined : this.#messages.splice(index, 1)[0];
  }
}
