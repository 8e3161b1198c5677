import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { compileFunction } from 'node:vm';
import { transformSync } from 'esbuild';
import { parse } from 'yaml';

const root = new URL('../../', import.meta.url);
const read = (path) => readFileSync(new URL(path, root), 'utf8');
const readYaml = (path) => parse(read(path), { schema: 'failsafe' });

export function loadProblem(id) {
  const spec = readYaml(`problems/${id}.yaml`);
  const withData = (testCase) => {
    if (!testCase.generate) return testCase;
    const input = loadProgram(`problems/${spec.generator}`)('', testCase.generate.split(' ')).concat('\n');
    return { ...testCase, input, output: loadSolution(id, spec.reference)(input) };
  };
  return {
    ...spec,
    cases: readYaml(`testcases/${id}.yaml`).cases.map(withData),
    solutions: readdirSync(new URL(`solutions/${id}/`, root)),
  };
}

export function loadSolution(id, name) {
  return loadProgram(`solutions/${id}/${name}`);
}

/** Turns a program into a function from input to output, as a process for each of hundreds of inputs is slow. */
function loadProgram(path) {
  const { code } = transformSync(read(path), { loader: 'ts', format: 'cjs' });
  const main = compileFunction(code, ['require', 'console', 'process']);
  return (input, args = []) => {
    const lines = [];
    const modules = () => ({ createHash, readFileSync: () => input });
    main(modules, { log: (line) => lines.push(line) }, { argv: ['node', path, ...args] });
    return lines.join('\n');
  };
}

/** The names of the cases that `run` answers wrongly. */
export function failures(run, cases) {
  return cases.filter(({ input, output }) => String(run(input)) !== output).map(({ name }) => name);
}
