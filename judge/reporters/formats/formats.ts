import type { Report } from '../../model/report/report.ts';
import type { View } from '../shared/view.ts';

export type Render = (report: Report, view: View) => string | Buffer;

interface Format {
  /** The file in the reports' folder. It is undefined for a format that writes somewhere else. */
  readonly fileName: string | undefined;
  /** The command line loads only the formats that it writes. */
  readonly load: () => Promise<Render>;
}

/** Every report format, by its `--format` name. The compiler asks render.ts to import each one for the library. */
export const FORMATS = {
  json: { fileName: 'report.json', load: async () => (await import('./json.ts')).jsonBytes },
  md: { fileName: 'report.md', load: async () => (await import('../markdown/report.ts')).renderMarkdown },
  html: { fileName: 'report.html', load: async () => (await import('../html/page.ts')).renderHtml },
  junit: { fileName: 'junit.xml', load: async () => (await import('./junit.ts')).renderJunit },
  csv: { fileName: 'report.csv', load: async () => (await import('./csv.ts')).renderCsv },
  github: { fileName: undefined, load: async () => (await import('./github.ts')).renderAnnotations },
  gradescope: { fileName: 'results.json', load: async () => (await import('./gradescope.ts')).renderGradescope },
} as const satisfies Record<string, Format>;

export type ReportFormat = keyof typeof FORMATS;

export const DEFAULT_FORMATS: readonly ReportFormat[] = ['json', 'md', 'html'];

export function isReportFormat(name: string): name is ReportFormat {
  return Object.hasOwn(FORMATS, name);
}
