import { beforeAll, expect, it } from 'vitest';
import type { Result } from '../../judge/model/report/report.ts';
import { decidingCase } from '../../judge/model/report/result.ts';
import type { Verdict } from '../../judge/model/verdict.ts';
import { type Files, lastingFolderOf } from './folder.ts';
import { reportOf } from './judge.ts';
import { needs } from './requirements.ts';

/** A program and the verdict that it earns on one case: by default "1 2", to which the answer is "3". */
export interface Row {
  readonly verdict: Verdict;
  readonly source: string | Buffer;
  /** Relative to `solutions/<id>/`; `solution.ts` by default. For a folder solution, `app/main.ts`. */
  readonly file?: string;
  /** More files, relative to `solutions/<id>/`. Inside the folder of a folder solution, they are part of it. */
  readonly beside?: Files;
  readonly input?: string;
  readonly output?: string;
  readonly limits?: { time?: string; memory?: string; output?: string };
  /** More keys of the problem's spec, such as `checker`. */
  readonly spec?: object;
  /** Of the compiler for a CE, else of the case. */
  readonly message?: RegExp;
  /** A command without which the row is skipped. */
  readonly needs?: string;
  /** Further assertions. */
  readonly check?: (result: Result) => void;
}

export interface Setup {
  /** After `judge run`. */
  readonly flags?: readonly string[];
  /** The contents of `judge.yaml`. */
  readonly settings?: object;
  /** More files, relative to the workspace. */
  readonly files?: Files;
}

const WIDE_LIMITS = { time: '10s', memory: '256MB' };

/** Call it inside a `describe`. Each row becomes a problem and a test, and all share one run of the judge. */
export function itJudges(rows: Readonly<Record<string, Row>>, { flags = [], settings, files }: Setup = {}): void {
  const table = Object.entries(rows).map(([name, row], index) => {
    return { name, row, id: `row${index}`, runs: row.needs === undefined || needs(row.needs) };
  });
  let results: readonly Result[] = [];

  beforeAll(async () => {
    const problems = table.filter(({ runs }) => runs).flatMap(({ id, row }) => Object.entries(filesOf(id, row)));
    if (problems.length === 0) return undefined;
    const { root, remove } = lastingFolderOf({ 'judge.yaml': settings, ...files, ...Object.fromEntries(problems) });
    ({ results } = await reportOf(root, ['run', ...flags]).finally(remove));
  });

  for (const { name, row, id, runs } of table) {
    it.runIf(runs)(`${row.verdict}: ${name}`, () => {
      const result = resultOf(results, id, row);
      const deciding = decidingCase(result.cases);
      const message = result.message ?? deciding?.message ?? '';
      expect(result.verdict, [message, deciding?.stderr].filter(Boolean).join('\n')).toBe(row.verdict);
      if (row.message) expect(message).toMatch(row.message);
      row.check?.(result);
    });
  }
}

function filesOf(id: string, row: Row): Files {
  const { source, input = '1 2\n', output = '3\n', limits, spec, beside } = row;
  const sources = Object.entries({ ...beside, [fileOf(row)]: source });
  return {
    [`problems/${id}.yaml`]: { limits: { ...WIDE_LIMITS, ...limits }, ...spec },
    [`testcases/${id}.yaml`]: { cases: [{ input, output }] },
    ...Object.fromEntries(sources.map(([name, data]) => [`solutions/${id}/${name}`, data])),
  };
}

/** A file beside the row's own may be judged as a solution too. */
function resultOf(results: readonly Result[], id: string, row: Row): Result {
  const path = `solutions/${id}/${fileOf(row)}`.normalize();
  const result = results.find(({ solution }) => `${path}/`.startsWith(`${solution.normalize().replace(/\/$/, '')}/`));
  if (!result) throw new Error(`No result for ${path} among ${results.map(({ solution }) => solution)}`);
  return result;
}

function fileOf({ file = 'solution.ts' }: Row): string {
  return file;
}
