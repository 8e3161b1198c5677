import { disableMainTests } from '../../../../languages/node/sources.ts';
import { exposeTopLevel } from '../../../../languages/node/top-level.ts';
import { guardTrials } from '../../../../languages/node/trials.ts';
import type { BuiltIns, Dialect, Job } from '../../data.ts';
import { MAIN_PATH } from '../node/process.ts';
import { guard, inspectCaught, refuse } from '../node/refuse.ts';
import { type Scope, translate } from './translate.ts';

export interface Entry {
  readonly module: Scope['module'];
  /** An entry with a top-level `await` has finished when this settles. */
  readonly finished?: Promise<unknown>;
}

/** Runs the solution's file. It can import the stand-ins for Node's modules, and the problem's provided scripts. */
export function loadEntry(
  { source, provided, callee }: Job,
  builtIn: ReadonlyMap<string, object>,
  dialect: Dialect,
  node: BuiltIns,
): Entry {
  const main = { exports: {}, parent: null };
  const loaded = new Map<string, Scope['module']>();

  const scopeOf = (module: Scope['module']): Scope => ({
    require: guard('require', Object.assign(load, { main })),
    module,
    exports: module.exports,
    __filename: MAIN_PATH,
    __dirname: MAIN_PATH.slice(0, MAIN_PATH.lastIndexOf('/')),
    judgeMeta: guard('import.meta', { main: true }),
    judgeCaught: inspectCaught,
  });

  function load(specifier: string): unknown {
    const standIn = builtIn.get(specifier.replace(/^node:/, ''));
    if (standIn) return standIn;
    const path = /^\.\/(.*)/.exec(specifier)?.[1];
    const candidates = path ? [path, `${path}.ts`, `${path}.js`, path.replace(/js$/, 'ts')] : [];
    const name = candidates.find((one) => Object.hasOwn(provided, one)) ?? refuse('module', specifier);
    const known = loaded.get(name);
    if (known) return known.exports;
    const module = { exports: {} };
    loaded.set(name, module);
    const { run, awaits } = translate({ name, text: disableMainTests(provided[name] ?? '') }, false, node);
    if (awaits) refuse('module', specifier);
    run(scopeOf(module));
    return module.exports;
  }

  const text = callee
    ? exposeTopLevel(guardTrials(disableMainTests(source.text)), [callee.name, 'Solution'])
    : source.text;
  const { run, awaits } = translate({ name: dialect === 'javascript' ? 'main.js' : 'main.ts', text }, true, node);
  const returned = run(scopeOf(main));
  return { module: main, finished: awaits ? (returned as Promise<unknown>) : undefined };
}
