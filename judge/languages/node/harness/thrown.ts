import type { SourceLine } from '../../../model/execution.ts';
import { encodeMessage, quote } from './encode.ts';
import { isHolder, readOrSkip } from './names.ts';

const { getPrototypeOf } = Object;
const MESSAGE_LENGTH = 1000;

/** Finds the innermost line of the solution's own files on a stack. */
export type Locate = (stack: string) => SourceLine | undefined;

/** Gives the output line for an exception. JavaScript can throw any value. */
export function encodeThrown(thrown: unknown, locate: Locate, isUnsetMember: boolean): string {
  const cause = isUnsetMember ? ',"unsetMember":true' : '';
  return `throws {"names":[${readOrSkip(() => namesOf(thrown)) ?? '"Object"'}],"message":${quoteMessage(thrown)}${cause}${placeOf(thrown, locate)}}`;
}

/** Gives the output line for a call that could not be made. */
export function encodeError(refusal: string): string {
  return `error {"names":[],"refusal":${refusal}}`;
}

export function encodeFailedSetup(thrown: unknown, locate: Locate): string {
  const refusal = encodeMessage('refusal.holderThrew', `"thrown":${quoteMessage(thrown)}`);
  return `error {"names":[],"refusal":${refusal}${placeOf(thrown, locate)}}`;
}

function quoteMessage(thrown: unknown): string {
  const message = readOrSkip(() => (isHolder(thrown) ? `${thrown.message ?? ''}` : String(thrown))) ?? '';
  return quote(`${message}`.slice(0, MESSAGE_LENGTH));
}

function placeOf(thrown: unknown, locate: Locate): string {
  const place = readOrSkip(() => isHolder(thrown) && locate(`${thrown.stack}`)) as SourceLine | undefined;
  return place ? `,"file":${quote(place.file)},"line":${place.line}` : '';
}

function namesOf(thrown: unknown): string {
  if (!isHolder(thrown)) return quote(thrown === null ? 'null' : typeof thrown);
  let names = '';
  for (let prototype = getPrototypeOf(thrown); prototype; prototype = getPrototypeOf(prototype)) {
    // esbuild puts an underscore before the name of a class that refers to itself.
    const name = `${prototype.constructor.name}`.replace(/^_/, '');
    if (name && name !== 'Object') names += `${names && ','}${quote(name)}`;
  }
  // Some errors are told apart only by their `name`.
  const given = typeof thrown.name === 'string' ? quote(thrown.name) : '';
  if (names && !names.includes(given)) return `${given},${names}`;
  return names || given || '"Object"';
}
