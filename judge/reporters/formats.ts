import type { Report } from '../model/report.ts';
import { renderJson } from './json.ts';
import { renderMarkdown } from './markdown.ts';

export interface Format {
  readonly fileName: string;
  readonly render: (report: Report) => string;
}

/** By the name that `--format` takes. */
export const FORMATS = {
  json: { fileName: 'report.json', render: renderJson },
  md: { fileName: 'report.md', render: renderMarkdown },
} as const satisfies Record<string, Format>;

export type ReportFormat = keyof typeof FORMATS;

export const DEFAULT_FORMATS: readonly ReportFormat[] = ['json', 'md'];

export function isReportFormat(name: string): name is ReportFormat {
  return Object.hasOwn(FORMATS, name);
}

export function renderReport(report: Report, format: ReportFormat): string {
  return FORMATS[format].render(report);
}
