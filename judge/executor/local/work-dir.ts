import { mkdirSync, unlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { writeContent } from '../../files/content.ts';
import { isWithin } from '../../files/paths.ts';
import { removeTree } from '../../files/temporary.ts';
import { MessageError } from '../../messages/error.ts';
import { PROBLEM_FAULTS } from '../../messages/problems.ts';
import type { Content } from '../../model/content.ts';
import type { Program } from '../../model/problem.ts';
import type { RunnerJob } from '../../runner/runner.ts';

const NAME_DIGITS = 8;

/** The temporary folder in which sources are built and programs are laid out to run. */
export class WorkDir {
  readonly #programs = new Map<Program, string>();
  #count = 0;

  constructor(private readonly root: string) {}

  /** All paths have one length, so that a program's path cannot change its memory layout from run to run. */
  freshPath(kind: string): string {
    this.#count += 1;
    return join(this.root, `${kind}-${String(this.#count).padStart(NAME_DIGITS, '0')}`);
  }

  /** Names a run's three files, and writes stdin. Each run has its own copy, so none can change another's input. */
  createStdio(input: Content): RunnerJob['stdio'] {
    const path = this.freshPath('run');
    writeContent(`${path}.in`, input, 0o400);
    return { stdin: `${path}.in`, stdout: `${path}.out`, stderr: `${path}.err` };
  }

  createFolder(kind: string, files: Readonly<Record<string, Content>>): string {
    const folder = this.freshPath(kind);
    mkdirSync(folder);
    for (const [name, content] of Object.entries(files)) {
      const path = join(folder, name);
      if (!isWithin(path, folder)) throw new MessageError(PROBLEM_FAULTS.outsideFolder({ name }));
      mkdirSync(dirname(path), { recursive: true });
      writeContent(path, content, 0o755);
    }
    return folder;
  }

  setFolder(program: Program, folder: string): void {
    this.#programs.set(program, folder);
  }

  folderOf(program: Program): string {
    const folder = this.#programs.get(program) ?? this.createFolder('program', program.files);
    this.setFolder(program, folder);
    return folder;
  }

  release(program: Program): void {
    const folder = this.#programs.get(program);
    this.#programs.delete(program);
    if (folder) removeTree(folder);
  }
}

export function removeFiles(...paths: readonly string[]): void {
  for (const path of paths) {
    try {
      unlinkSync(path);
    } catch {
      // The run ended before the file was made.
    }
  }
}
