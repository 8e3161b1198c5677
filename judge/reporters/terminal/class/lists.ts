import { studentLabel } from '../../../model/class/named.ts';
import type { Report } from '../../../model/report/report.ts';
import { attentionItemsOf } from '../../shared/class-attention.ts';
import { plainText, proseLines } from '../../shared/plain-text.ts';
import { dim, strong, type TerminalStyle, warning } from '../style.ts';
import { shortenMiddle, spaces, wrap } from '../width.ts';

const KIND_WIDTH = 'unmatched  '.length;
const MAX_FIX_LINES = 8;
/** Matches the YAML that ends a message, such as `ann: { late: 1 }`. */
const POLICY_LINE = /(?<=: )((?:"(?:[^"\\]|\\.)*"|[^\s"]+): \{ .*\})(?:\n|$)/;

/** Shows a title and up to `most` items, each of one line or several. An empty list shows nothing. */
export function listLines<Item>(
  title: string,
  items: readonly Item[],
  { most, show }: { most: number; show: (item: Item) => string | string[] },
  style: TerminalStyle,
): string[] {
  if (items.length === 0) return [];
  const rest = items.length > most ? indented(`and ${items.length - most} more in the report`, style) : [];
  const lines = items.slice(0, most).flatMap(show);
  return [
    `${strong(title, style)} ${dim(`(${items.length})`, style)}`,
    ...lines,
    ...rest.map((line) => dim(line, style)),
  ];
}

/** Wraps and indents a text, which may be untrusted. */
export function indented(text: string, style: TerminalStyle, margin = 2): string[] {
  return wrap(plainText(text), style.columns - margin).map((line) => spaces(margin) + line);
}

/** The limit applies to each kind of item, so that many items of one kind do not hide another kind. */
export function attentionLines(report: Report, mostOfAKind: number, style: TerminalStyle): string[] {
  const attentionItems = attentionItemsOf(report);
  if (attentionItems.length === 0) return [];
  const room = style.columns - 2 - KIND_WIDTH;
  const lines = [...new Set(attentionItems.map(({ kind }) => kind))].flatMap((kind) => {
    const all = attentionItems.filter((item) => item.kind === kind);
    const shown = all.slice(0, mostOfAKind);
    const label = `  ${warning(kind.padEnd(KIND_WIDTH), style)}`;
    return [
      ...shown.flatMap(({ subject, fix }, index) => [
        label + strong(shortenMiddle(plainText(subject), room), style),
        ...(shown[index - 1]?.fix === fix ? [dim('The same as above.', style)] : adviceLines(fix, room)).map(
          (line) => spaces(2 + KIND_WIDTH) + line,
        ),
      ]),
      ...(all.length > shown.length ? [label + dim(`and ${all.length - shown.length} more in the report`, style)] : []),
    ];
  });
  return [`${strong('Needs attention', style)} ${dim(`(${attentionItems.length})`, style)}`, ...lines];
}

/** A line for the policy file is never wrapped or cut, since it must work when it is pasted. */
function adviceLines(advice: string, width: number): string[] {
  return advice.split(POLICY_LINE).flatMap((part, index) => {
    if (index % 2 === 1) return plainText(part);
    return proseLines(part.trimEnd())
      .flatMap((line) => wrap(line, width))
      .slice(0, MAX_FIX_LINES);
  });
}

export function absentLines({ students = [] }: Report, most: number, style: TerminalStyle): string[] {
  const titles = { missing: 'Missing: nothing handed in', empty: 'Empty: no solution among their files' };
  return Object.entries(titles).flatMap(([status, title]) => {
    const labels = students.filter((student) => student.status === status).map(studentLabel);
    if (labels.length === 0) return [];
    const rest = labels.length > most ? [`and ${labels.length - most} more`] : [];
    const names = indented([...labels.slice(0, most), ...rest].join(' · '), style);
    return [`${strong(title, style)} ${dim(`(${labels.length})`, style)}`, ...names];
  });
}
