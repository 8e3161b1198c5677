import { isAbsolute, join, parse } from 'node:path';
import { bytesOf } from '../../../files/content.ts';
import type { LanguageSettings } from '../../../model/settings.ts';
import { writeFiles } from '../../driver-files.ts';
import { assertBuilt, type BuildContext, type Command, OUTPUT_FOLDER, type Toolchain } from '../../language.ts';
import { NAMES_FILE } from '../crash.ts';
import type { Environment } from '../environment.ts';
import { withModules } from '../scripts.ts';
import { START_UP_FOLDER, START_UP_SCRIPT, type StartUp } from '../start-up/start-up.ts';
import { PLAN_FILE, planHarness } from './harness.ts';
import packScript from './pack.py?text';
import { createPrepare, harnessFault } from './prepare.ts';
import serveScript from './serve.py?text';
import siteScript from './site_names.py?text';
import syntaxScript from './syntax.py?text';

/** Matches the line that declares a file's encoding (PEP 263). */
const CODING_LINE = /^((?:[ \t\f]*(?:#.*)?\r?\n)??[ \t\f]*#.*?coding[:=][ \t]*)[-\w.]+/;

// This script takes the main file, its name for messages, and pairs of an original file and the copy to replace.
const CHECK_SYNTAX = `import sys
for original, copy in zip(sys.argv[3::2], sys.argv[4::2]):
    from importlib.util import decode_source
    data = open(original, "rb").read()
    try: decode_source(data)
    except (SyntaxError, ValueError, LookupError): continue
    with open(copy, "wb") as file: file.write(data)
try: compile(open(sys.argv[1], "rb").read(), sys.argv[2], "exec", optimize=0)
except (SyntaxError, ValueError, RecursionError, MemoryError) as e:
    sys.exit("%s:%s: %s: %s\\n%s" % (sys.argv[2], getattr(e, "lineno", 1) or 1, type(e).__name__, getattr(e, "msg", str(e) or "too complex to compile"), getattr(e, "text", "") or ""))`;

const CHECKED = 'The syntax is right.';
const PACK = `
import posix
if posix.access("${join(OUTPUT_FOLDER, PLAN_FILE)}", posix.F_OK):
    print("${CHECKED}", flush=True)
    import pack
    pack.pack("${OUTPUT_FOLDER}", "${join(OUTPUT_FOLDER, PLAN_FILE)}")`;
const PACK_MODULES = { syntax: syntaxScript, site_names: siteScript, pack: packScript };

/** What all solutions share is prepared by the first build that needs it. One Python that stays does the rest. */
export function createBuild(
  environment: Environment,
  settings: LanguageSettings,
  startUp: StartUp,
): Toolchain['build'] {
  // Of the user's flags, only -O changes what Python compiles.
  const optimising = (settings.flags ?? []).filter((flag) => /^-O+$/.test(flag));
  const python = compilerOf(environment, settings, optimising);
  const commandOf = (...args: string[]): Command => ({ ...python, argv: [...python.argv, '-c', ...args] });
  const level = optimising.join('').replaceAll('-', '').length;
  const cached = join(
    START_UP_FOLDER,
    '__pycache__',
    `warnings.${environment.cacheTag}${level ? `.opt-${level}` : ''}.pyc`,
  );
  const prepare = createPrepare(python);
  const script = CHECK_SYNTAX + PACK;
  const server = { ...commandOf(withModules(PACK_MODULES, serveScript), script), files: {} };
  return async (context) => {
    // A run will follow, so this may as well go on beside the build.
    void startUp.observe();
    const { entry, callee, driver, suite, provided = [] } = context.source;
    const { dir, name } = parse(entry);
    // An entry with a standard module's name is renamed, or a heapq.py that imports heapq would import itself.
    const main = environment.standardModules.includes(name) ? join(dir, `${name}-solution.py`) : entry;
    const harness = callee || driver || suite ? await planHarness(context, prepare, main) : undefined;
    const output = join(context.folder, OUTPUT_FOLDER);
    if (harness) writeFiles(output, [[PLAN_FILE, harness.plan]]);
    const args = [join(OUTPUT_FOLDER, main), entry, ...copySource(context, [main, ...(harness?.copies ?? [])])];
    const command = commandOf(withModules(harness ? PACK_MODULES : {}, script), ...args);
    const result = await context.run({ ...command, served: { server, args } });
    // Once the entry's syntax is checked, a failure is not the solution's.
    if (!result.ok && result.output.startsWith(CHECKED)) {
      throw harnessFault(!!driver, result.output.slice(CHECKED.length));
    }
    assertBuilt(result);
    const startScript = startUp.scriptFor(context);
    const scripts = { [START_UP_SCRIPT]: startScript, ...harness?.scripts };
    const job = { compile: Object.keys(scripts), label: '<judge>' } as const;
    const { [`${START_UP_SCRIPT}c`]: startCode = '', ...bytecode } = await prepare(context, scripts, job);
    // An unconfined program may start a Python of another version, which needs the start-up script's source.
    const startFiles = { [START_UP_SCRIPT]: startScript, [cached]: startCode };
    writeFiles(output, Object.entries({ ...harness?.files, ...bytecode, ...startFiles }));
    if (harness || provided.length > 0) writeFiles(output, [[NAMES_FILE, JSON.stringify({ main, provided })]]);
    return harness?.main ?? main;
  };
}

/** Before Python 3.11, the order of a compiled set depends on the compiler's hash seed, and -I would make that random. */
function compilerOf({ executable }: Environment, { env }: LanguageSettings, optimising: readonly string[]): Command {
  // A relative entry would name the folder of the solution's files.
  const needsIsolation = env?.PYTHONPATH?.split(':').some((path) => !isAbsolute(path));
  return {
    argv: [executable, needsIsolation ? '-I' : '-s', '-S', '-B', '-Xutf8', '-Wignore', ...optimising],
    env: { PYTHONHASHSEED: '0', PYTHONSAFEPATH: '1' },
  };
}

/** Copies the source into the program. It returns the pairs of files that `CHECK_SYNTAX` takes. */
function copySource({ source, texts, folder }: BuildContext, entryCopies: readonly string[]): string[] {
  return [...texts].flatMap(([path, text]) => {
    const file = source.files[path];
    const isData = file && source.provided?.includes(path) && !path.endsWith('.py');
    const targets = (path === source.entry ? entryCopies : [path]).map((copy) => join(OUTPUT_FOLDER, copy));
    // A copy is UTF-8. CHECK_SYNTAX replaces it with the original if that is valid in its declared encoding.
    const data = isData ? bytesOf(file) : text.replace(CODING_LINE, '$1utf-8');
    writeFiles(
      folder,
      targets.map((target) => [target, data]),
    );
    if (isData || !file || !CODING_LINE.test(bytesOf(file).toString('latin1'))) return [];
    writeFiles(folder, [[path, bytesOf(file)]]);
    return targets.flatMap((target) => [path, target]);
  });
}
