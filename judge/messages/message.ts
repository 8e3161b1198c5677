/** One of the judge's sentences, as an id and the values of its blanks. It is plain JSON, and is put into words last. */
export interface Message {
  readonly id: string;
  readonly values?: Readonly<Record<string, Value>>;
}

/** A string or a number is data, such as a path, and is shown as it is. A list's parts are shown one after another. */
export type Value = Part | number | readonly Part[];
export type Part = Message | string;

export const LANGS = ['en', 'ko'] as const;
export type Lang = (typeof LANGS)[number];
export type Templates = Readonly<Record<Lang, string>>;

type Blanks<Text> = Text extends `${string}<${infer Name}>${infer Rest}` ? Name | Blanks<Rest> : never;
type SameBlanks<A, B> = [Blanks<A>, Blanks<B>] extends [Blanks<B>, Blanks<A>] ? unknown : 'the blanks differ';
type Arguments<Names> = [Names] extends [never] ? [] : [Readonly<Record<Names & string, Value>>];
type Maker<Names> = ((...values: Arguments<Names>) => Message) & Templates & { readonly id: string };

/**
 * Turns each `name: [English, Korean]` into a function that makes the message `group.name`. A blank is written `<name>`.
 * Reports store the ids and the blanks' names, so give a message a new name if its meaning changes.
 */
export function defineMessages<const Table extends Record<string, readonly [string, string]>>(
  group: string,
  table: Table & { [Name in keyof Table]: SameBlanks<Table[Name][0], Table[Name][1]> },
): { readonly [Name in keyof Table]: Maker<Blanks<Table[Name][0]>> } {
  const makers = Object.entries<readonly [string, string]>(table).map(([name, [en, ko]]) => {
    const id = `${group}.${name}`;
    const make = (values?: Message['values']): Message => (values ? { id, values } : { id });
    return [name, Object.assign(make, { id, en, ko })];
  });
  return Object.fromEntries(makers);
}

/** The id of a message that has no words of its own. */
export const TEXT = 'text';

/** Marks the text of another program or of a user, which is never translated. */
export function verbatim(text: string): Message {
  return { id: TEXT, values: { text } };
}

export const NO_MESSAGE = verbatim('');

/** Joins messages and verbatim texts. It leaves out `false` and `undefined`. */
export function joinParts(given: readonly (Part | false | undefined)[], separator: Part): Message {
  const separated = given
    .filter((part) => part !== false && part !== undefined)
    .flatMap((part, index) => (index > 0 ? [separator, part] : [part]));
  const parts: Part[] = [];
  for (const part of separated.flatMap(partsOf)) {
    const last = parts.at(-1);
    if (typeof part === 'string' && typeof last === 'string') parts[parts.length - 1] = last + part;
    else if (part !== '') parts.push(part);
  }
  const [only = ''] = parts;
  if (parts.length > 1) return { id: TEXT, values: { text: parts } };
  return typeof only === 'string' ? verbatim(only) : only;
}

/** The parts of a joined or verbatim message. Any other is its own only part. */
export function partsOf(part: Part): readonly Part[] {
  return typeof part === 'string' || part.id !== TEXT ? [part] : ([part.values?.text ?? []].flat() as Part[]);
}

/** Removes the white space at both ends. */
export function trimMessage(message: Message): Message {
  const parts = partsOf(message).map((part, index, { length }) => {
    if (typeof part !== 'string') return part;
    const text = index === 0 ? part.trimStart() : part;
    return index === length - 1 ? text.trimEnd() : text;
  });
  return joinParts(parts, '');
}

/** Changes every string in a message's values, at any depth. */
export function mapTexts({ id, values }: Message, change: (text: string) => string): Message {
  const map = (value: Value): Value => {
    if (typeof value !== 'object') return typeof value === 'string' ? change(value) : value;
    return 'id' in value ? mapTexts(value, change) : (value.map(map) as Part[]);
  };
  return values
    ? { id, values: Object.fromEntries(Object.entries(values).map(([name, one]) => [name, map(one)])) }
    : { id };
}
