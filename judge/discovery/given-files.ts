import { basename, parse } from 'node:path';
import { bytesOf } from '../files/content.ts';
import { findBuiltIn } from '../languages/registry.ts';
import type { Content } from '../model/content.ts';
import type { Problem, ProblemProgram } from '../model/problem.ts';
import type { SourceKind } from '../model/settings.ts';
import { suggest } from '../model/suggest.ts';
import { languagesServedBy } from '../model/suites.ts';
import { MB } from '../model/units.ts';
import { findDefinitions, findOpenNames, findWords, foldName } from './definitions.ts';
import { hasExtension, searchableText } from './source-tree.ts';

export type GivenParts = Pick<Problem, 'callee' | 'drivers' | 'provided' | 'starter' | 'suites' | 'referenceProgram'>;

const HEADERS = ['.h', '.hpp', '.hh', '.hxx'];
const SIGNS_OF_CPP =
  /\b(class|template|namespace|constexpr|nullptr)\b|::|#\s*include\s*<(\w+|bits\/stdc\+\+\.h)>|\b(int|long|short|char|bool|float|double|const \w+) ?& ?\w+ *[,)]/;

/** What a problem gives to its students and asks of them. It tells their work from the teacher's files. */
export class GivenFiles {
  /** The problem wants a function or a class, so a solution needs no `main`. */
  readonly isCalled: boolean;
  /** Unit tests call the solution, as a driver does. */
  readonly isTested: boolean;
  /** The folded name of the function or class, if that is all that a solution is known by. */
  readonly calledName: string | undefined;
  private readonly parts: GivenParts;
  /** The folded names of the files that the tests may be for, the likeliest first. */
  private readonly testedStems: readonly string[];
  private readonly testedWords = new Set<string>();
  private readonly givenTexts: ReadonlySet<string>;
  private starterTexts: ReadonlySet<string> | undefined;
  /** The names that each language's driver uses, and leaves to the student. */
  private readonly openNames = new Map<string, ReadonlySet<string>>();

  constructor(parts: GivenParts) {
    const { callee, drivers = {}, provided = {}, suites = [], referenceProgram } = parts;
    const given = Object.values(provided);
    for (const [language, driver] of Object.entries(drivers)) {
      const main = entryOf(driver);
      if (main) given.push(main);
      this.openNames.set(language, findOpenNames(main ? textOf(main) : '', language));
    }
    for (const { file } of suites) {
      const texts = Object.values(file.files).map(textOf);
      const names = texts.flatMap((text) => [...findOpenNames(text, file.language)]);
      for (const id of languagesServedBy(file.language)) {
        this.openNames.set(id, new Set([...(this.openNames.get(id) ?? []), ...names]));
      }
      for (const word of texts.flatMap((text) => [...findWords(text, file.language)])) this.testedWords.add(word);
    }
    this.isTested = suites.length > 0;
    this.testedStems = [
      ...suites.flatMap(({ solutionName }) => solutionName ?? []),
      ...(this.isTested && referenceProgram ? [entryNameOf(referenceProgram)] : []),
      ...suites.map(({ file }) => file.entry.replace(/^test_?|[_.]?(tests?|spec)(?=\.\w+$)/i, '')),
    ].map(foldedStemOf);
    this.parts = parts;
    this.calledName = callee && this.openNames.size === 0 ? foldName(callee.name) : undefined;
    this.isCalled = callee !== undefined || this.openNames.size > 0;
    this.givenTexts = new Set(given.map(textOf).map(withoutLayout).filter(Boolean));
  }

  /** Whether the problem's own file takes the place of this one, whatever its text. */
  isProvided(path: string): boolean {
    return Object.hasOwn(this.parts.provided ?? {}, basename(path));
  }

  /** Whether the starter has a file of this name, or a driver or the called function has the file's name. */
  namesFile(path: string): boolean {
    const { starter = {}, callee } = this.parts;
    const stem = foldName(parse(path).name);
    const isUsed = [...this.openNames.values()].some((names) => names.has(stem));
    // A starter that holds a solution to fill in may hold its tests too. Then only the solution is asked for.
    const names = Object.keys(starter).map((name) => basename(name));
    const isStarter = names.includes(basename(path)) && names.every((name) => /test|spec/i.test(name));
    return (isUsed && !this.isTested) || isStarter || stem === foldName(callee?.name ?? '');
  }

  /** Returns the files that are named like the one that the unit tests are for. */
  namedLikeTested<File>(files: readonly File[], pathOf: (file: File) => string): File[] {
    const named = this.testedStems.map((stem) => files.filter((file) => foldedStemOf(pathOf(file)) === stem));
    return named.find(({ length }) => length > 0) ?? [];
  }

  /** Whether the unit tests may use this file themselves, and not only through the entry. */
  isUsedByTests(path: string): boolean {
    return this.testedWords.has(foldedStemOf(path));
  }

  /** Whether the code has the called name at all. Only the harness can tell whether such a file defines it. */
  isMentionedIn(text: string, language: string): boolean {
    const { callee } = this.parts;
    return callee !== undefined && findWords(text, language).has(foldName(callee.name));
  }

  /** The harness looks for one name, and tells the student if it is missing. */
  hasHarnessFor(language: string): boolean {
    return this.parts.callee !== undefined && (findBuiltIn(language)?.callsFunctions ?? false);
  }

  /** Whether the text defines a name that is nearly the called one, and is not one of `others`. */
  isMisspeltIn(text: string, language: string, others: readonly string[]): boolean {
    const names = [...findDefinitions(text, language).all].filter((name) => !others.includes(name));
    return suggest(foldName(this.parts.callee?.name ?? ''), names) !== undefined;
  }

  /** Whether the text is that of a driver or a provided file. */
  isCopy(text: () => string): boolean {
    return this.givenTexts.size > 0 && this.givenTexts.has(withoutLayout(text()));
  }

  isStarter(text: () => string): boolean {
    this.starterTexts ??= new Set(
      Object.values({ ...this.parts.starter })
        .map(textOf)
        .map(withoutLayout)
        .filter(Boolean),
    );
    return this.starterTexts.size > 0 && this.starterTexts.has(withoutLayout(text()));
  }

  isCalledIn(language: string): boolean {
    return this.parts.callee !== undefined || this.openNames.has(language);
  }

  /** Lists what the text defines of what is asked for: the function or class, or else the names that the driver uses. */
  definedIn(text: string, language: string): string[] {
    if (!this.isCalledIn(language)) return [];
    const { callee } = this.parts;
    const { all, classes } = findDefinitions(text, language);
    // A Java driver reaches every method through a class, and unrelated classes often share a method's name.
    const offered = findBuiltIn(language)?.imports.style === 'classes' ? classes : all;
    if (!callee) return [...offered].filter((name) => this.openNames.get(language)?.has(name));
    const name = foldName(callee.name);
    return (callee.kind === 'class' ? classes : all).has(name) ? [name] : [];
  }

  /** A header has no language of its own. It is a solution in the language of a driver that can include it. */
  kindOfHeader(path: string, text: () => string, kinds: readonly SourceKind[]): SourceKind | undefined {
    if (!hasExtension(path, HEADERS)) return undefined;
    const [first, second] = kinds.filter(
      ({ id, companions }) => this.openNames.has(id) && hasExtension(path, companions),
    );
    if (!first || !second) return first;
    return (first.id === 'cpp') === SIGNS_OF_CPP.test(text()) ? first : second;
  }
}

export function isHeader(path: string): boolean {
  return hasExtension(path, HEADERS);
}

/** A driver that cannot be read is a JE when a solution is built with it, and no reason to stop the search. */
function entryOf(driver: ProblemProgram): Content | undefined {
  try {
    const { entry, files } = driver.readSource();
    return files[entry];
  } catch {
    return undefined;
  }
}

function entryNameOf(program: ProblemProgram): string {
  try {
    return program.readSource().entry;
  } catch {
    return program.path;
  }
}

function foldedStemOf(path: string): string {
  return foldName(parse(path).name).replaceAll('-', '');
}

function textOf(content: Content): string {
  return content.sizeBytes > MB ? '' : searchableText(bytesOf(content));
}

/** An editor may change line endings and the blanks at their ends. Indentation counts, as it does in Python. */
function withoutLayout(text: string): string {
  const lines = text.split(/[\r\n]+/).map((line) => line.trimEnd());
  return lines.filter(Boolean).join('\n');
}
