import { posix } from 'node:path';
import { InputError, messageOf } from '../../../model/diagnostic.ts';
import { type Layout, type OwnedItem, pathBelow, type SplitItem } from './layout.ts';

const EXAMPLE = "as in --pattern '{id}_{name}_*'";
const EXTENSION = '(?:\\.tar|\\.\\w+(?=\\.txt$))?\\.[\\w+]+$';

/** Takes a template such as `{id}_{name}_*`, or a regular expression with a group named `id`. */
export function patternLayout(pattern: string): Layout {
  const expression = compile(pattern.normalize());
  return {
    name: 'pattern',
    isIdKnown: true,
    assignOwners(splitItems) {
      const ownedItems = splitItems.flatMap((one) => assignOwner(one, expression));
      return ownedItems.length > 0 ? ownedItems : undefined;
    },
  };
}

function compile(pattern: string): RegExp {
  const isExpression = /\(\?P?<id>/.test(pattern);
  if (!isExpression && pattern.match(/\{id(:digits)?\}/g)?.length !== 1) {
    throw new InputError(`--pattern needs {id} once, where the student's id stands, ${EXAMPLE}.`);
  }
  try {
    if (!isExpression) return new RegExp(translate(pattern), 'dis');
    return new RegExp(pattern.replaceAll('(?P<', '(?<'), /\\p\{/.test(pattern) ? 'du' : 'd');
  } catch (error) {
    throw new InputError(`--pattern cannot be used: ${messageOf(error)}. Write it ${EXAMPLE}.`);
  }
}

function translate(template: string): string {
  const parts = template.replace(/\/$/, '').split(/(\{[^{}]*\}|\*+)/);
  const idAt = parts.findIndex((part) => part.startsWith('{id'));
  // An id cannot contain a separator that alone divides it from the next field. Beside fixed text, it can.
  const [before, after] = [idAt - 1, idAt + 1].map((at) => (/[\p{L}\p{N}/]/u.test(parts[at] ?? '') ? '' : parts[at]));
  const separators = `${before?.at(-1) ?? ''}${after?.[0] ?? ''}`.replace(/[^-_ ]/g, '');
  const fields: Record<string, string> = {
    '{id}': `(?<id>[^/${separators.replaceAll('-', '\\-')}]+?)`,
    '{id:digits}': '(?<!\\d)(?<id>\\d+)(?!\\d)',
    '{name}': '(?<name>[^/]+?)',
    '{problem}': '[^/]+?',
  };
  const pieces = parts.map((part, index) => {
    if (index % 2 === 0) return part.replace(/[\\^$.+?()[\]{}|]/g, '\\$&');
    if (part.startsWith('*')) return index === parts.length - 2 && parts.at(-1) === '' ? '(?<file>[^/]*)' : '[^/]*?';
    const field = fields[part];
    if (field === undefined) throw new Error(`${part} is none of ${Object.keys(fields).join(', ')}`);
    return field;
  });
  return `^${pieces.join('')}(?=/|$|${EXTENSION})`;
}

function assignOwner({ item, top, rest }: SplitItem, expression: RegExp): OwnedItem[] {
  const path = pathBelow(top, rest).normalize();
  if (item.type === 'clutter' && rest === '') return [];
  // The slash keeps the end of a folder's name from being read as an extension.
  const match = expression.exec(item.type === 'folder' ? `${path}/` : path) ?? expression.exec(top.normalize());
  const { id, name } = match?.groups ?? {};
  const spans = match?.indices?.groups ?? {};
  if (!id?.trim()) return [];
  const cuts = [spans.id, spans.name].flatMap((span) => (span ? [span] : [])).sort(([a], [b]) => b - a);
  const hint = cuts.reduce((text, [start, end]) => `${text.slice(0, start)} ${text.slice(end)}`, path);
  const own = spans.file ? path.slice(spans.file[0]) : path;
  const isNameless = posix.basename(own).startsWith('.');
  const origin = rest === '' ? name : top;
  return [{ item, origin, student: { id, name }, name: isNameless ? path : own.replace(/^\//, ''), hint }];
}
