import { type Message, verbatim } from './message.ts';
import { word } from './words.ts';

/** An error whose cause can reach a report. A plain Error is for a bug, and stays in English. */
export class MessageError extends Error {
  readonly data: Message;

  constructor(data: Message) {
    super(word(data));
    this.data = data;
  }
}

export function causeOfError(error: unknown): Message {
  if (error instanceof MessageError) return error.data;
  return verbatim(error instanceof Error ? error.message : String(error));
}
