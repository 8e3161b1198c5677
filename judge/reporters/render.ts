// The library's `renderReport` is synchronous, so it imports every format. The command loads them through formats.ts.
import { InputError } from '../model/diagnostic.ts';
import { redactReport } from '../model/report/redact.ts';
import type { Report } from '../model/report/report.ts';
import { renderCsv } from './formats/csv.ts';
import { isReportFormat, type ReportFormat } from './formats/formats.ts';
import { renderAnnotations } from './formats/github.ts';
import { renderGradescope } from './formats/gradescope.ts';
import { renderJson } from './formats/json.ts';
import { renderJunit } from './formats/junit.ts';
import { renderHtml } from './html/page.ts';
import { renderMarkdown } from './markdown/report.ts';
import type { View } from './shared/view.ts';

export interface RenderOptions extends View {
  /** Leave out the data of cases that are not samples. */
  readonly redact?: boolean;
}

const RENDERERS: Readonly<Record<ReportFormat, (report: Report, view: View) => string>> = {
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
