// For the library, which renders at once. The command line loads a format on use, through formats.ts.
import { InputError } from '../model/fault.ts';
import { redactReport } from '../model/redact.ts';
import type { Report } from '../model/report.ts';
import { renderCsv } from './csv.ts';
import { isReportFormat, type Render, type ReportFormat } from './formats.ts';
import { renderAnnotations } from './github.ts';
import { renderGradescope } from './gradescope.ts';
import { renderHtml } from './html/page.ts';
import { renderJson } from './json.ts';
import { renderJunit } from './junit.ts';
import { renderMarkdown } from './markdown.ts';
import type { View } from './view.ts';

export interface RenderOptions extends View {
  /** Leave out the data of cases that are not samples. */
  readonly redact?: boolean;
}

const RENDERERS: Readonly<Record<ReportFormat, Render>> = {
  json: renderJson,
  md: renderMarkdown,
  html: renderHtml,
  junit: renderJunit,
  csv: renderCsv,
  github: renderAnnotations,
  gradescope: renderGradescope,
};

export function renderReport(report: Report, format: ReportFormat, { redact, ...view }: RenderOptions = {}): string {
  if (!isReportFormat(format)) throw new InputError(`format must be one of ${Object.keys(RENDERERS).join(', ')}.`);
  return RENDERERS[format](redact ? redactReport(report) : report, view);
}
