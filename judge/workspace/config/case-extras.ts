import { normaliseCaseData } from '../../files/case-data.ts';
import { contentOf } from '../../files/content.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { type CaseExtras, demandsOf, type Files } from '../../model/problem.ts';
import type { YamlFile } from '../yaml/file.ts';
import { type KeyPath, quoted } from '../yaml/schema-errors.ts';
import type { CaseSpec } from './cases-schema.ts';

export const FILE_TABLES = ['files', 'writes'] as const;

const MAX_NAME_BYTES = 255;

/** Checks the names under a case's `files` and `writes`. Each must be a path inside the working folder. */
export function checkCaseFiles(file: YamlFile<unknown>, item: KeyPath): Diagnostic[] {
  const listed = FILE_TABLES.flatMap((key) => file.keysAt([...item, key]).map((name) => ({ key, name })));
  const folders = new Set(
    listed.flatMap(({ name }) => [...name.matchAll(/\//g)].map(({ index }) => name.slice(0, index))),
  );
  return listed.flatMap(({ key, name }) => {
    const error = describeBadName(name) ?? (folders.has(name) && 'is also the folder of another file. Rename one');
    return error ? [file.diagnosticAt([...item, key, name], `The file name ${quoted(name)} ${error}.`)] : [];
  });
}

function describeBadName(name: string): string | undefined {
  const parts = name.split('/');
  if (parts.some((part) => ['', '.', '..'].includes(part)) || /^[a-z]:|\\/i.test(name)) {
    return 'must be a plain path inside the working folder, such as in.txt or data/in.txt';
  }
  const isPossible = !/\p{Cc}/u.test(name) && parts.every((part) => Buffer.byteLength(part) <= MAX_NAME_BYTES);
  return isPossible ? undefined : 'is too long, or has a control character. Use another name';
}

/** `canAnswer` says that the problem has a reference or a checker program, for a case that only names an exit code. */
export function readCaseExtras(spec: CaseSpec, canAnswer: boolean): CaseExtras {
  const { argv, files, writes, output, outputFile, raw, exit, contains, matches } = spec;
  const needsNoAnswer = writes || contains || matches || (exit !== undefined && !canAnswer);
  const read = (table: Readonly<Record<string, string>>): Files =>
    Object.fromEntries(
      Object.entries(table).map(([name, text]) => [name, raw ? contentOf(text) : normaliseCaseData(contentOf(text))]),
    );
  return {
    ...(argv && { argv }),
    ...(files && { files: read(files) }),
    ...(writes && { writes: read(writes) }),
    ...demandsOf(spec),
    ...(needsNoAnswer && (output ?? outputFile) === undefined && { ignoresStdout: true }),
  };
}
