// What the imports of many problems share. None of them changes a problem that exists.
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { contentOfFile } from '../../files/content.ts';
import { statOf } from '../../files/paths.ts';
import { isTaken } from '../../files/write.ts';
import { languagesOf } from '../../languages/registry.ts';
import type { Content } from '../../model/content.ts';
import { yamlFilesIn } from '../../workspace/paths.ts';
import { listedAgain, loadProblems, type OpenedWorkspace } from '../../workspace/workspace.ts';
import { writeChecked } from '../checked-write.ts';
import { type Draft, filesOf } from './draft.ts';

export interface BatchOutcome {
  readonly written: readonly string[];
  /** The problems that the workspace had already. */
  readonly kept: readonly string[];
  readonly leftOut: readonly { readonly id: string; readonly reason: string }[];
}

/** Collects new problems, and writes all of them or none. */
export class Batch {
  readonly ids: string[] = [];
  private readonly files = new Map<string, Content>();
  private readonly caseFiles: ReturnType<typeof yamlFilesIn>;

  constructor(private readonly workspace: OpenedWorkspace) {
    this.caseFiles = yamlFilesIn(join(workspace.root, 'testcases'));
  }

  /** Returns the reason if the problem cannot be added. */
  add(draft: Draft): string | undefined {
    const { root } = this.workspace;
    const all = [...filesOf(draft)];
    // A file that is there already and is the same, as an import that was killed leaves it, does no harm.
    const isOther = ([path, { hash }]: [string, Content]): boolean =>
      isTaken(join(root, path)) &&
      !(statOf(join(root, path))?.isFile() && contentOfFile(join(root, path)).hash === hash);
    if (all.some(isOther) || this.caseFiles.get(draft.id)?.some((name) => name !== `${draft.id}.yaml`)) {
      return 'other files of that id are in problems/ or testcases/';
    }
    for (const [path, content] of all) this.files.set(path, content);
    this.ids.push(draft.id);
    return undefined;
  }

  /** Writes the problems, and those `shared` files that are missing. If `signal` aborted, it only returns false. */
  async write(signal: AbortSignal, shared = (): (readonly [string, Content])[] => []): Promise<boolean> {
    // Ctrl-C also ends git and a compiler that is asked for its version, so what they said cannot be trusted after it.
    // A signal is delivered between two turns of the event loop.
    await setImmediate().then(() => setImmediate());
    if (signal.aborted) return false;
    if (this.ids.length === 0) return true;
    const { root, settings } = this.workspace;
    const missing = shared().filter(([path]) => !isTaken(join(root, path)));
    const check = (): unknown => loadProblems(listedAgain(this.workspace), this.ids, languagesOf(settings));
    writeChecked(root, new Map([...missing, ...this.files]), check);
    return true;
  }
}
