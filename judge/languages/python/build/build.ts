import { join, parse } from 'node:path';
import { bytesOf } from '../../../files/content.ts';
import { writeFiles } from '../../driver-files.ts';
import { assertBuilt, type BuildContext, OUTPUT_FOLDER, type Toolchain } from '../../language.ts';
import { NAMES_FILE } from '../crash.ts';
import type { Environment } from '../environment.ts';
import type { StartUp } from '../start-up/start-up.ts';
import { PLAN_FILE, planHarness } from './harness.ts';
import packScript from './pack.py?text';
import { createPrepare, harnessFault } from './prepare.ts';
import { withModules } from './scripts.ts';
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
except (SyntaxError, ValueError) as e:
    sys.exit("%s:%s: %s: %s\\n%s" % (sys.argv[2], getattr(e, "lineno", 1) or 1, type(e).__name__, getattr(e, "msg", e), getattr(e, "text", "") or ""))`;

const CHECKED = 'The syntax is right.';
const PACK = `
import posix
if posix.access("${join(OUTPUT_FOLDER, PLAN_FILE)}", posix.F_OK):
    print("${CHECKED}", flush=True)
    import pack
    pack.pack("${OUTPUT_FOLDER}", "${join(OUTPUT_FOLDER, PLAN_FILE)}")`;
const PACK_MODULES = { syntax: syntaxScript, site_names: siteScript, pack: packScript };

/** What all solutions share is prepared by the first build that needs it. One Python that stays does the rest. */
export function createBuild(environment: Environment, flags: readonly string[], startUp: StartUp): Toolchain['build'] {
  // Of the user's flags, only -O changes what Python compiles.
  const optimising = flags.filter((flag) => /^-O+$/.test(flag));
  const python = [environment.executable, '-I', '-S', '-B', '-Xutf8', '-Wignore', ...optimising];
  const prepare = createPrepare(python);
  const script = CHECK_SYNTAX + PACK;
  const server = { argv: [...python, '-c', withModules(PACK_MODULES, serveScript), script], files: {} };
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
    const argv = [...python, '-c', withModules(harness ? PACK_MODULES : {}, script), ...args];
    const result = await context.run({ argv, served: { server, args } });
    // Once the entry's syntax is checked, a failure is not the solution's.
    if (!result.ok && result.output.startsWith(CHECKED)) {
      throw harnessFault(!!driver, result.output.slice(CHECKED.length));
    }
    assertBuilt(result);
    const scripts = { ...startUp.scriptFor(context), ...harness?.scripts };
    const bytecode = await prepare(context, scripts, { compile: Object.keys(scripts), label: '<judge>' });
    writeFiles(output, Object.entries({ ...harness?.files, ...bytecode }));
    if (harness || provided.length > 0) writeFiles(output, [[NAMES_FILE, JSON.stringify({ main, provided })]]);
    return harness?.main ?? main;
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
