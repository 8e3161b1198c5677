import * as z from 'zod';
import { casesSchema } from './cases-schema.ts';
import { policySchema } from './policy-schema.ts';
import { problemSchema } from './problem-schema.ts';
import { settingsSchema } from './settings-schema.ts';

/** JSON Schemas with which editors check and complete the YAML files. */
export function jsonSchemas(): Record<'problem' | 'cases' | 'settings' | 'policy', object> {
  return {
    problem: forEditors(problemSchema, 'A problem: problems/<id>.yaml'),
    cases: forEditors(casesSchema, "A problem's cases: testcases/<id>.yaml"),
    settings: forEditors(settingsSchema, "A workspace's settings: judge.yaml"),
    policy: forEditors(policySchema, "A teacher's decisions: judge grade --policy"),
  };
}

function forEditors(schema: z.ZodType, title: string): object {
  const converted = z.toJSONSchema(schema, {
    io: 'input',
    target: 'draft-7',
    override({ jsonSchema }): void {
      // To us every scalar is text, but an editor reads `1`, `true` and `null` as YAML's core types.
      if (jsonSchema.type === 'string' && !jsonSchema.enum) {
        Object.assign(jsonSchema, { type: ['string', 'number', 'boolean', 'null'] });
      }
    },
  });
  return { title, ...converted };
}
