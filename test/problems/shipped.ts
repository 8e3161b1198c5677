import { readdirSync, readFileSync } from 'node:fs';
import { compileFunction } from 'node:vm';
import { transformSync } from 'esbuild';
import { parse } from 'yaml';

const root = new URL('../../', import.meta.url);
const read = (path) => readFileSync(new URL(path, root), 'utf8');
const readYaml = (path) => parse(read(path), { schema: 'failsafe' });

export function loadProblem(id) {
  return {
    ...readYaml(`problems/${id}.yaml`),
    cases: readYaml(`testcases/${id}.yaml`).cases,
    solutions: readdirSync(new URL(`solutions/${id}/`, root)),
  };
}

/** Turns a solution into a function from input to output, as a process for each of hundreds of inputs is slow. */
export function loadSolution(id, name) {
  const { code } = transformSync(read(`solutions/${id}/${name}`), { loader: 'ts', format: 'cjs' });
  const main = compileFunction(code, ['require', 'console']);
  return (input) => {
    const lines = [];
    main(() => ({ readFileSync: () => input }), { log: (line) => lines.push(line) });
    return lines.join('\n');
  };
}

/** The names of the cases that `run` answers wrongly. */
export function failures(run, cases) {
  return cases.filter(({ input, output }) => String(run(input)) !== output).map(({ name }) => name);
}
