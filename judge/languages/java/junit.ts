// Finds the jars of JUnit and of the assertion libraries, among the system's or where judge.yaml says.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { codeOf } from '../../files/code.ts';
import { realPathOf, statOf } from '../../files/paths.ts';
import { MessageError } from '../../messages/error.ts';
import { TOOLCHAINS } from '../../messages/machine.ts';
import type { LanguageSettings } from '../../model/settings.ts';
import type { Framework } from '../../model/suites.ts';

const SYSTEM_FOLDER = '/usr/share/java';
/** These are Debian's names. */
const SYSTEM_JARS = [
  ...['api', 'engine', 'params'].map((part) => `junit-jupiter-${part}`),
  ...['commons', 'engine', 'launcher'].map((part) => `junit-platform-${part}`),
  ...['opentest4j', 'apiguardian-api', 'univocity-parsers', 'junit4', 'hamcrest', 'assertj-core', 'byte-buddy'],
];

/** Each library has the classes that show it is there, and the Debian package that brings them. */
const LIBRARIES = {
  'JUnit 4': { debian: 'junit4', classes: ['org/junit/runner/JUnitCore', 'org/hamcrest/SelfDescribing'] },
  'JUnit 5': {
    debian: 'junit5',
    classes: [
      ...['org/junit/jupiter/engine/JupiterTestEngine', 'org/junit/jupiter/api/Test', 'org/opentest4j/ValueWrapper'],
      ...['launcher/Launcher', 'engine/TestEngine', 'commons/JUnitException'].map((one) => `org/junit/platform/${one}`),
    ],
  },
  AssertJ: { debian: 'libassertj-core-java', classes: ['org/assertj/core/api/Assertions'] },
  Hamcrest: { debian: 'libhamcrest-java', classes: ['org/hamcrest/Matcher'] },
};
export type Library = keyof typeof LIBRARIES;

export interface Jars {
  readonly paths: readonly string[];
  readonly readable: readonly string[];
  /** Gives the library's name and version, or throws an error that says what to install. */
  require(library: Library): string;
}

export function frameworkOf(text: string): Framework | undefined {
  const code = codeOf(text);
  if (/\borg\.junit\.jupiter\./.test(code)) return 'junit5';
  return /\borg\.junit\.|\bjunit\.framework\./.test(code) ? 'junit4' : undefined;
}

export function findJars({ junit }: LanguageSettings): Jars {
  const listed = junit === undefined ? SYSTEM_JARS.map((name) => join(SYSTEM_FOLDER, `${name}.jar`)) : jarsAt(junit);
  const paths = [...new Set(listed.flatMap((path) => realPathOf(path) ?? []))];
  const found = new Map<Library, string>();
  const locate = (name: Library): string => {
    const { classes, debian } = LIBRARIES[name];
    // A jar stores the names of its files as plain text.
    const jars = paths.map((path) => ({ path, bytes: readFileSync(path) }));
    const holders = classes.map((one) => jars.find(({ bytes }) => bytes.includes(`${one}.class`))?.path);
    if (holders[0] && holders.every(Boolean)) return describe(name, holders[0]);
    throw new MessageError(junit ? TOOLCHAINS.notInJars({ name, path: junit }) : TOOLCHAINS.noJars({ name, debian }));
  };
  return {
    paths,
    // A copy of one of Debian's jars still names the system's other jars in its manifest, and javac opens those.
    readable: junit === undefined ? paths : [...paths, SYSTEM_FOLDER],
    require(library) {
      const version = found.get(library) ?? locate(library);
      found.set(library, version);
      return version;
    },
  };
}

function jarsAt(path: string): string[] {
  if (!statOf(path)?.isDirectory()) return [path];
  const inside = readdirSync(path, { recursive: true, encoding: 'utf8' }).sort();
  return inside.map((name) => join(path, name)).filter((one) => /\.jar$/i.test(one) && statOf(one)?.isFile());
}

/** The version is in the jar's name, or in that of a link beside it. */
function describe(name: Library, jar: string): string {
  const links = readdirSync(dirname(jar)).filter((one) => realPathOf(join(dirname(jar), one)) === jar);
  const version = /-(\d+\.[\d.]*\d)/.exec(links.join())?.[1];
  // The console's jar has the platform's version, which is not JUnit's.
  return version && !jar.includes('standalone')
    ? `${name.replace(/ \d$/, '')} ${version}`
    : `${name} (${basename(jar)})`;
}
