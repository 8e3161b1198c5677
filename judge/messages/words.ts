import * as anyOrder from './any-order.ts';
import * as builds from './builds.ts';
import * as calls from './calls.ts';
import * as cases from './cases.ts';
import * as classes from './class.ts';
import * as cluster from './cluster.ts';
import * as files from './files.ts';
import * as harnesses from './harnesses.ts';
import * as machine from './machine.ts';
import { joinParts, type Lang, type Message, type Part, partsOf, TEXT, type Templates, type Value } from './message.ts';
import * as native from './native.ts';
import * as nodes from './nodes.ts';
import * as origin from './origin.ts';
import * as phrases from './phrases.ts';
import * as problems from './problems.ts';
import * as runs from './runs.ts';
import * as saving from './saving.ts';
import * as sheets from './sheets.ts';
import * as suites from './suites.ts';

/** Every file of messages. A test fails if one is left out. */
const FILES = [
  anyOrder,
  builds,
  calls,
  cases,
  classes,
  cluster,
  files,
  harnesses,
  machine,
  native,
  nodes,
  origin,
  phrases,
  problems,
  runs,
  saving,
  sheets,
  suites,
];
const BLANK = /<(\w+)>/g;

const TEMPLATES = new Map<string, Templates>([[TEXT, { en: '<text>', ko: '<text>' }]]);
for (const table of FILES.flatMap((file): object[] => Object.values(file))) {
  for (const make of Object.values(table)) TEMPLATES.set(make.id, make);
}

/** Puts a message into words. A message from outside this version of the judge must first pass `isKnown`. */
export function word(value: Value, lang: Lang = 'en'): string {
  if (typeof value !== 'object') return String(value);
  if (!('id' in value)) return value.map((part) => word(part, lang)).join('');
  const template = TEMPLATES.get(value.id)?.[lang] ?? value.id;
  return template.replace(BLANK, (_blank, name: string) => word(value.values?.[name] ?? '', lang));
}

/** Whether this version has each id in the message, and the message has a value for each blank. */
export function isKnown(value: unknown, depthLeft = 20): value is Value {
  if (typeof value === 'string' || typeof value === 'number') return true;
  if (!value || depthLeft === 0) return false;
  if (Array.isArray(value)) return value.every((part) => isKnown(part, depthLeft - 1));
  const { id, values } = value as Message;
  const template = TEMPLATES.get(id)?.en;
  if (template === undefined) return false;
  const hasAll = [...template.matchAll(BLANK)].every(([, name = '']) => values?.[name] !== undefined);
  return hasAll && Object.values(values ?? {}).every((one) => isKnown(one, depthLeft - 1));
}

/** Leaves out each message that says the same as an earlier one. */
export function distinctMessages<One extends Part>(messages: readonly One[]): One[] {
  return [...new Map(messages.map((message) => [word(message), message])).values()];
}

/** Cuts a message whose English is too long. The part in which the cut falls becomes verbatim. */
export function clipMessage(message: Message, most: number): Message {
  const kept: Part[] = [];
  let left = most;
  for (const part of partsOf(message)) {
    const text = word(part);
    kept.push(text.length > left ? `${text.slice(0, left)}…` : part);
    left -= text.length;
    if (left < 0) break;
  }
  return joinParts(kept, '');
}
