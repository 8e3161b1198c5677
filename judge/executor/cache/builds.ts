import { bytesOf, contentOf } from '../../files/content.ts';
import type { Message } from '../../messages/message.ts';
import type { Content } from '../../model/content.ts';
import type { Program } from '../../model/problem.ts';
import type { Build } from '../executor.ts';
import type { BlobRef, CacheStore } from './store.ts';

/** A program that is too large for the cache is stored without files. Its hash still finds its executions. */
export interface StoredProgram extends Omit<Program, 'files'> {
  readonly files?: Readonly<Record<string, BlobRef>>;
}

export type StoredBuild = { readonly program: StoredProgram } | { readonly compileError: Message };

export function storeBuild(store: CacheStore, key: string, build: Build): void {
  if ('compileError' in build) {
    store.append(key, build);
    return;
  }
  const files = everyValue(build.program.files, (content) => store.keep(content));
  store.append(key, { program: { ...build.program, files } } satisfies StoredBuild);
}

/** Gives undefined if one of the program's files is lost or damaged. */
export function restoreProgram(store: CacheStore, stored: StoredProgram): Program | undefined {
  const files = stored.files && everyValue(stored.files, (kept) => intoMemory(store.fetch(kept)));
  return files && { ...stored, files };
}

/** Converts each value of the table. Gives undefined if any conversion does. */
export function everyValue<From, To>(
  table: Readonly<Record<string, From>>,
  convert: (value: From) => To | undefined,
): Record<string, To> | undefined {
  const entries = Object.entries(table).map(([name, value]) => [name, convert(value)] as const);
  return entries.every(([, value]) => value !== undefined)
    ? (Object.fromEntries(entries) as Record<string, To>)
    : undefined;
}

function intoMemory(content: Content | undefined): Content | undefined {
  const copy = content && contentOf(bytesOf(content));
  content?.discard();
  return copy;
}
