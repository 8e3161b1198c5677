import * as z from 'zod';
import { reportSchema } from '../model/report.ts';
import { jsonSchemas } from '../workspace/json-schemas.ts';

/** What the build writes to dist/schemas/, by file name. */
export const schemas: Record<string, object> = {
  ...jsonSchemas(),
  report: { title: 'A report: report.json', ...z.toJSONSchema(reportSchema, { io: 'input', target: 'draft-7' }) },
};
