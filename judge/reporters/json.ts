import type { Report } from '../model/report.ts';
import { plainJson } from './plain-text.ts';

export function renderJson(report: Report): string {
  return `${plainJson(JSON.stringify(report, null, 2))}\n`;
}
