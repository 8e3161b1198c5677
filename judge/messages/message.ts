/**
 * The names of a template's blanks. A blank is `<name>`, or `<name:kind|kind>` where only some texts fit it.
 * translate.ts lists the kinds.
 */
type Blanks<Template> = Template extends `${string}<${infer Blank}>${infer Rest}`
  ? (Blank extends `${infer Name}:${string}` ? Name : Blank) | Blanks<Rest>
  : never;

type Values<Template> = [Blanks<Template>] extends [never] ? [] : [Readonly<Record<Blanks<Template>, string | number>>];

type SameBlanks<A, B> = [Blanks<A>, Blanks<B>] extends [Blanks<B>, Blanks<A>] ? unknown : never;

export interface Templates {
  readonly en: string;
  readonly ko: string;
}

export const BLANK = /<(\w+)(?::([\w|]+))?>/g;

/**
 * Gives a function that writes the message in English, as a report stores it. A page finds the Korean by matching the
 * stored text with the same template. Both templates must have the same blanks, or the call does not compile.
 */
export function defineMessage<En extends string, Ko extends string>(
  en: En,
  ko: Ko & SameBlanks<En, Ko>,
): Templates & ((...values: Values<En>) => string) {
  return Object.assign((...[values]: Values<En>) => fillBlanks(en, values ?? {}), { en, ko });
}

export function fillBlanks(template: string, values: Readonly<Record<string, string | number>>): string {
  return template.replace(BLANK, (_blank, name: string) => String(values[name]));
}
