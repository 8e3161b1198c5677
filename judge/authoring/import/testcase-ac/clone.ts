// Reads a user's clone of testcase-ac/testcase-ac.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { contentOfFile } from '../../../files/content.ts';
import { isWithin, realPathOf, statOf } from '../../../files/paths.ts';
import { isTaken } from '../../../files/write.ts';
import type { Content } from '../../../model/content.ts';
import { InputError } from '../../../model/diagnostic.ts';
import { flag, numeric } from '../../../workspace/yaml/fields.ts';
import { readYamlFile } from '../../../workspace/yaml/file.ts';

const PROBLEMS = 'testcase/boj';
const METADATA = 'metadata.yaml';
const CLONE_AGAIN = 'Make a whole clone with `git clone https://github.com/testcase-ac/testcase-ac`.';

const limit = numeric('a number up to 1000000', (value) => value <= 1e6).optional();
const byFile = z.record(z.string(), z.string()).optional();
const metadataSchema = z.object({
  title: z.string().optional(),
  timeLimitMs: limit,
  memoryLimitMb: limit,
  isSpecialJudge: flag.optional(),
  outputOnly: flag.optional(),
  codes: byFile,
  authors: byFile,
});

export interface ArchivedProblem {
  readonly id: string;
  readonly metadata: z.output<typeof metadataSchema>;
  /** By name, in the archive's order. */
  readonly files: ReadonlyMap<string, Content>;
}

export class Clone {
  readonly #root: string;

  constructor(private readonly folder: string) {
    const root = realPathOf(folder);
    if (!root) throw new InputError({ file: folder, message: `There is no such folder. ${CLONE_AGAIN}` });
    this.#root = root;
    if (!statOf(join(root, PROBLEMS))?.isDirectory() || readdirSync(join(root, PROBLEMS)).length === 0) {
      const message = `This is not the top folder of the testcase-ac archive: it has no problems in ${PROBLEMS}/.`;
      throw new InputError({ file: folder, message: `${message} ${CLONE_AGAIN}` });
    }
  }

  has(path: string): boolean {
    return existsSync(join(this.#root, path));
  }

  read(path: string): Content {
    const real = this.#resolve(path);
    if (!statOf(real)?.isFile()) throw this.#error(path, `This is not a regular file. ${CLONE_AGAIN}`);
    return contentOfFile(real);
  }

  /** A problem that lacks some of its files would be judged by too few cases, and is never imported again. */
  refuseMissingFiles(ids: readonly string[]): void {
    if (!this.has('.git')) return;
    const args = ['--git-dir', join(this.#root, '.git'), 'ls-tree', '-rz', '--name-only', '--full-tree', 'HEAD'];
    const { stdout } = spawnSync('git', args, { encoding: 'utf8', maxBuffer: Infinity });
    const wanted = new Set(ids);
    for (const path of stdout?.split('\0') ?? []) {
      if (path.startsWith(`${PROBLEMS}/`) && wanted.has(path.split('/')[2] ?? '')) this.#resolve(path);
    }
  }

  readProblem(id: string): ArchivedProblem | undefined {
    const folder = `${PROBLEMS}/${id}`;
    if (!isTaken(join(this.#root, folder))) return undefined;
    if (!statOf(this.#resolve(folder))?.isDirectory())
      throw this.#error(folder, `This is not a folder. ${CLONE_AGAIN}`);
    const names = readdirSync(this.#resolve(folder), { withFileTypes: true })
      .filter((item) => !item.name.startsWith('.') && !item.isDirectory())
      .map(({ name }) => name);
    const files = new Map(names.sort().map((name) => [name, this.read(`${folder}/${name}`)]));
    if (!files.has(METADATA)) return { id, metadata: {}, files };
    const path = `${folder}/${METADATA}`;
    const { value, diagnostics } = readYamlFile(this.#resolve(path), join(this.folder, path), metadataSchema);
    if (!value || diagnostics.length > 0) throw new InputError(diagnostics);
    return { id, metadata: value, files };
  }

  #resolve(path: string): string {
    const real = realPathOf(join(this.#root, path));
    if (!real) throw this.#error(path, `This file is missing, so the clone is partial. ${CLONE_AGAIN}`);
    if (!isWithin(real, this.#root)) throw this.#error(path, `This link leads outside the clone. ${CLONE_AGAIN}`);
    return real;
  }

  #error(path: string, message: string): InputError {
    return new InputError({ file: join(this.folder, path), message });
  }
}
