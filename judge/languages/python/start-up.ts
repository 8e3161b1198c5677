import { join } from 'node:path';
import { writeFiles } from '../driver-files.ts';
import { type BuildContext, OUTPUT_FOLDER } from '../language.ts';
import type { Environment } from './environment.ts';

/** Python runs the first `sitecustomize` on its path before any program. This subfolder of a program holds ours. */
export const START_UP_FOLDER = '.start-up';

/** Python's own finder lists a module's folder, which a confined program may not do in an editable install. */
const findModules = (modules: Environment['projectModules']): string => `
class ProjectFinder:
    modules = ${JSON.stringify(modules)}
    @classmethod
    def find_spec(cls, name, path=None, target=None):
        if name not in cls.modules: return None
        from importlib.machinery import ModuleSpec
        from importlib.util import spec_from_file_location
        start = cls.modules[name]
        if os.path.exists(start): return spec_from_file_location(name, start)
        spec = ModuleSpec(name, None, is_package=True)
        spec.submodule_search_locations.append(os.path.dirname(start))
        return spec
sys.meta_path.append(ProjectFinder)`;

/** Stdout is a file, so opening it in the mode "w" would erase what was printed. */
const KEEP_STDOUT = `
import builtins, io
def open(file, mode="r", *rest, real_open=io.open, **named):
    is_output = str(file) in ("/dev/stdout", "/dev/stderr")
    return real_open(file, mode.replace("w", "a") if is_output else mode, *rest, **named)
builtins.open = io.open = open`;

const RUN_THE_NEXT = `
sys.path.remove(os.path.dirname(__file__))
ours = sys.modules.pop(__name__)
try: import sitecustomize
except ImportError: sys.modules[__name__] = ours
`;

/** Writes nothing for a program that needs nothing, so that its start is not slowed. */
export function writeStartUp({ folder, texts }: BuildContext, { projectModules }: Environment): void {
  const steps = [
    Object.keys(projectModules).length > 0 ? findModules(projectModules) : '',
    [...texts.values()].some((text) => text.includes('/dev/stdout')) ? KEEP_STDOUT : '',
  ].join('');
  if (steps === '') return;
  const script = `import os, sys${steps}${RUN_THE_NEXT}`;
  writeFiles(join(folder, OUTPUT_FOLDER, START_UP_FOLDER), [['sitecustomize.py', script]]);
}
