import * as z from 'zod';
import { policySchema } from '../classroom/policy/schema.ts';
import { reportSchema } from '../model/report/report.ts';
import { casesSchema } from '../workspace/config/cases-schema.ts';
import { problemSchema } from '../workspace/config/problem-schema.ts';
import { settingsSchema } from '../workspace/config/settings-schema.ts';
import { assignmentFileSchema } from './commands/grade/assignment-schema.ts';

/** Returns the schemas that the build writes to dist/schemas/, by file name. Editors check and complete the YAML files with these. */
export function jsonSchemas(): Record<string, object> {
  return {
    problem: convertForEditors(problemSchema, 'A problem: problems/<id>.yaml'),
    cases: convertForEditors(casesSchema, "A problem's cases: testcases/<id>.yaml"),
    settings: convertForEditors(settingsSchema, "A workspace's settings: judge.yaml"),
    policy: convertForEditors(policySchema, "A teacher's decisions: judge grade --policy"),
    assignment: convertForEditors(assignmentFileSchema, 'An assignment: judge grade hw1.yaml'),
    report: { title: 'A report: report.json', ...z.toJSONSchema(reportSchema, { io: 'input', target: 'draft-7' }) },
  };
}

function convertForEditors(schema: z.ZodType, title: string): object {
  const converted = z.toJSONSchema(schema, {
    io: 'input',
    target: 'draft-7',
    override({ jsonSchema }): void {
      // The judge reads every scalar as text, but an editor reads `1`, `true` and `null` as YAML's core types.
      if (jsonSchema.type === 'string' && !jsonSchema.enum) {
        Object.assign(jsonSchema, { type: ['string', 'number', 'boolean', 'null'] });
      }
    },
  });
  return { title, ...converted };
}
