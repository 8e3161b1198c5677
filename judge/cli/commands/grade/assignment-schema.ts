import * as z from 'zod';
import { points, policySchema } from '../../../classroom/policy/schema.ts';
import { label } from '../../../workspace/yaml/fields.ts';
import { FLAG_KEYS } from './flag-keys.ts';

// The spread hides the flags' keys from the type. They are read through FLAG_KEYS.
const flagShape: object = Object.fromEntries(FLAG_KEYS.map(({ key, schema }) => [key, schema]));

export const assignmentFileSchema = z.strictObject({
  title: label.optional().describe('The name of the assignment, as reports and pages show it.'),
  submissions: label.optional().describe("The course site's download: a zip or a folder."),
  problems: z
    .union([label.transform((id) => [id]), z.array(label), z.record(z.string(), points)])
    .optional()
    .describe('Each problem id with its points, or a list of ids, which keeps the points that each problem has.'),
  teams: label.optional().describe('The column of the roster or gradebook whose members share one hand-in.'),
  ...policySchema.shape,
  ...flagShape,
});

export type AssignmentKeys = z.output<typeof assignmentFileSchema>;
