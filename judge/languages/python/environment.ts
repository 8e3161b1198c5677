import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { isWithin, realPathOf } from '../../files/paths.ts';
import { find, pathsIn } from '../../files/stamp.ts';
import { TOOLCHAINS } from '../../messages/machine.ts';
import type { LanguageSettings } from '../../model/settings.ts';
import { ask, requireCommand } from '../probe.ts';

/** What the user's `python3` is, and where it finds its packages. */
export interface Environment {
  readonly version: string;
  readonly pytestVersion: string | undefined;
  /** The part of a file's name in `__pycache__` that names this version. */
  readonly cacheTag: string;
  readonly executable: string;
  /** The path that starts the interpreter in its virtual environment, if it has one. */
  readonly launcher: string;
  /** The folder of `pip install --user`, if the interpreter uses one. */
  readonly userBase: string | undefined;
  readonly standardModules: readonly string[];
  /** The folders that packages are installed into. */
  readonly sites: readonly string[];
  /** The modules and packages of editable installs. */
  readonly projects: readonly string[];
  /** The file that starts each module of an editable install. The folder around the modules is not readable. */
  readonly projectModules: Readonly<Record<string, string>>;
  readonly readable: readonly string[];
  /** The readable paths that the user may edit by hand. */
  readonly editable: readonly string[];
  /** It can run without `site`, in the way that start-up/start-up.ts describes. */
  readonly canSkipSite: boolean;
  /** The files of the code that runs before every program. */
  readonly startUpFiles: readonly string[];
}

const DESCRIBE_ITSELF = `import _imp, os, site, sys
standard = sys.path[:]
def tell(key, *values):
    for value in values: print("\\n\\0" + key, value)
if sys.version_info >= (3, 8) and not (_imp.is_frozen("warnings") or "warnings" in sys.modules): tell("canSkipSite", 1)
site.main()
sites = site.getsitepackages()
tell("version", sys.implementation.name.replace("cpython", "Python") + " " + sys.version.split()[0])
tell("cacheTag", sys.implementation.cache_tag)
tell("executable", sys.executable)
tell("base", sys.base_prefix)
tell("standard", *standard)
tell("builtIn", *sys.builtin_module_names)
if sys.prefix != sys.base_prefix:
    tell("prefix", sys.prefix)
    tell("ownSite", *site.getsitepackages([sys.prefix]))
if site.ENABLE_USER_SITE and os.path.isdir(site.USER_SITE):
    tell("userBase", site.USER_BASE)
    tell("ownSite", site.USER_SITE)
    sites.append(site.USER_SITE)
tell("site", *sites)
tell("added", *[p for p in sys.path if p not in standard + sites])
for name, module in list(sys.modules.items()):
    file = getattr(module, "__dict__", {}).get("__file__") or ""
    if file.startswith(tuple(sites)) or name.endswith("customize"): tell("startUp", file)
    if name.startswith("__editable__"):
        for path in getattr(module, "MAPPING", {}).values(): tell("mapped", path, path + ".py")
for finder in sys.meta_path: tell("mapped", *getattr(finder, "_redirections", {}).values())
for folder in filter(os.path.isdir, sites):
    for entry in os.scandir(folder):
        if entry.is_symlink(): tell("linked", entry.path)
        elif entry.name.endswith(".dist-info") and os.path.islink(entry.path + "/METADATA"):
            tell("linked", os.path.realpath(entry.path + "/METADATA").rsplit("/", 2)[0])
try: tell("pytest", __import__("_pytest").__version__)
except Exception: pass`;

const MODULE_FILE = /^[\p{L}_][\p{L}\p{N}_]*\.(py|([\w-]+\.)?so)$/u;
const SOURCE_FOLDERS = ['src', 'lib', 'python'];
const YAML_WORD = /[^\s'",[\]{}]+/g;
const WORKSPACE_DATA = ['problems', 'testcases', 'solutions'];

/** Runs a script that calls `site.main` itself. -I keeps out the working folder, which may hold a student's linecache.py. */
export async function askPython(
  command: string,
  script: string,
  hasUserSite: boolean,
  env?: NodeJS.ProcessEnv,
): Promise<string> {
  const start = hasUserSite ? 'import site; site.ENABLE_USER_SITE = True\n' : '';
  const argv = [command, '-I', '-S', '-B', '-Xutf8', '-c', start + script];
  return (await ask(argv, TOOLCHAINS.installPython(), env)).stdout;
}

export async function findEnvironment(settings: LanguageSettings): Promise<Environment> {
  const commands = settings.command ? [settings.command] : ['python3', 'python'];
  const command = requireCommand(commands, TOOLCHAINS.installPython());
  const stdout = await askPython(command, DESCRIBE_ITSELF, !process.env.PYTHONNOUSERSITE);
  const told = (key: string): string[] =>
    stdout.split('\n').flatMap((line) => (line.startsWith(`\0${key} `) ? line.slice(key.length + 2) : []));
  const [started = command] = told('executable');
  const [prefix] = told('prefix');
  const executable = realPathOf(started) ?? started;
  const launcher = prefix ? started : executable;
  const modules = told('added').flatMap(modulesIn);
  // setuptools and the `editables` package find an editable install with a finder, and add nothing to sys.path.
  const mapped = told('mapped').map((path) => path.replace(/\/__init__\.py$/, ''));
  const projects = [...modules, ...mapped].filter((path) => existsSync(path) && !isProblemData(path));
  const startOf = (path: string): string => (MODULE_FILE.test(basename(path)) ? path : join(path, '__init__.py'));
  return {
    version: told('version').join(),
    pytestVersion: told('pytest')[0],
    cacheTag: told('cacheTag').join(),
    executable,
    launcher,
    userBase: told('userBase')[0],
    standardModules: [...told('standard').flatMap(pathsIn).map(nameOf), ...told('builtIn'), 'sitecustomize'],
    sites: told('site'),
    projects,
    projectModules: Object.fromEntries(
      modules
        .filter((path) => projects.includes(path))
        .map((path) => [nameOf(path), startOf(path)])
        .reverse(),
    ),
    readable: [
      ...[executable, launcher, ...(prefix ? [join(prefix, 'pyvenv.cfg')] : [])],
      ...told('base').flatMap((base) => ['lib', 'lib64', 'bin/libpypy3-c.so'].map((part) => join(base, part))),
      ...['standard', 'site', 'linked'].flatMap(told),
      ...projects,
    ],
    editable: [...told('ownSite'), ...projects],
    canSkipSite: told('canSkipSite').length > 0,
    startUpFiles: told('startUp'),
  };
}

export function packagesIn({ sites, projects }: Environment): string[] {
  const isImportable = (path: string): boolean => MODULE_FILE.test(basename(path)) || !/[.-]/.test(basename(path));
  return [...new Set([...sites.flatMap(pathsIn), ...projects].filter(isImportable).map(nameOf))];
}

function nameOf(path: string): string {
  return basename(path).split('.', 1).join();
}

/** Lists what can be imported from a folder that a `.pth` file names. It may be a whole project, or the workspace. */
function modulesIn(folder: string): string[] {
  if (find(folder)[0]?.stats.isFile()) return [folder];
  const settings = textOf(join(folder, 'pyproject.toml'));
  // Any folder can be imported as a namespace package. In a project's top folder, most are something else.
  const isPackage = (path: string): boolean =>
    existsSync(join(path, '__init__.py')) ||
    (pathsIn(path).some((inner) => inner.endsWith('.py') || existsSync(join(inner, '__init__.py'))) &&
      (SOURCE_FOLDERS.includes(basename(folder)) || settings.includes(`"${basename(path)}"`)));
  return pathsIn(folder).filter((path) => MODULE_FILE.test(basename(path)) || isPackage(path));
}

/** Tells whether a path is among a workspace's problems and solutions, or is named by one, as a checker may be. */
function isProblemData(path: string): boolean {
  for (let root = dirname(path); root !== dirname(root); root = dirname(root)) {
    if (!existsSync(join(root, 'problems')) || !existsSync(join(root, 'testcases'))) continue;
    if (WORKSPACE_DATA.some((name) => isWithin(path, join(root, name)))) return true;
    const files = ['problems', 'testcases'].flatMap((name) => pathsIn(join(root, name)));
    return files
      .filter((file) => /\.ya?ml$/i.test(file))
      .flatMap((file) => (textOf(file).match(YAML_WORD) ?? []).map((word) => resolve(dirname(file), word)))
      .some((named) => isWithin(named, path));
  }
  return false;
}

function textOf(file: string): string {
  return find(file)[0]?.stats.isFile() ? readFileSync(file, 'utf8') : '';
}
