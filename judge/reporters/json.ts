import type { Report } from '../model/report.ts';
import { plainJson } from './plain-text.ts';

export function renderJson(report: Report): string {
  return report.students ? classJson(report) : `${plainJson(JSON.stringify(report, null, 2))}\n`;
}

/** A line for each result and student. Indented as a whole, a large class takes hundreds of megabytes to write. */
function classJson(report: Report): string {
  const line = (value: unknown): string => plainJson(JSON.stringify(value));
  const entries = Object.entries(report).filter(([, value]) => value !== undefined);
  const pieces = entries.flatMap(([key, value], index) => [
    `${index > 0 ? ',' : ''}\n  ${line(key)}: `,
    ...(Array.isArray(value) && value.length > 0
      ? ['[', ...value.map((item, at) => `${at > 0 ? ',' : ''}\n    ${line(item)}`), '\n  ]']
      : [line(value)]),
  ]);
  return ['{', ...pieces, '\n}\n'].join('');
}
