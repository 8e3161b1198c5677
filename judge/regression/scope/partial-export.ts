// Writes the part of a commit that a scope needs: first what the working tree points to, then what that names or imports.
import { mkdirSync } from 'node:fs';
import { dirname, join, parse, resolve } from 'node:path';
import { mayBelongTo } from '../../discovery/imports.ts';
import { readThroughLinks } from '../../discovery/nearby-files.ts';
import { hasExtension, kindOf } from '../../discovery/source-tree.ts';
import { isWithin, relativePath } from '../../files/paths.ts';
import { languagesOf } from '../../languages/registry.ts';
import type { Problem } from '../../model/problem.ts';
import type { SourceKind } from '../../model/settings.ts';
import { listProblems, type ProblemListing } from '../../workspace/listing.ts';
import { withPathMapping, yamlFilesAmong } from '../../workspace/paths.ts';
import { factsOf, type Wanted } from '../../workspace/solutions/solutions.ts';
import type { OpenedWorkspace } from '../../workspace/workspace.ts';
import type { CommitExport } from '../git/export.ts';
import { foldPath } from '../path-set.ts';
import { OWN_FOLDERS, SETTINGS_FILES } from './affected.ts';
import { createNeedsFollower, foldersOf, programsAmong } from './needs.ts';
import type { Scope } from './scope.ts';

const IMAGES = ['.png', '.jpg', '.jpeg', '.gif', '.webp', '.svg'];

/** Its methods take paths as they are in the repository's own working tree. */
export class PartialExport {
  /** All of the commit's problems, written or not. */
  readonly listing: ProblemListing;
  readonly #kinds: readonly SourceKind[];
  readonly #top: string;

  constructor(
    private readonly exported: CommitExport,
    private readonly scope: Scope,
  ) {
    const { workspace, found, ids, changed, hasChangedProblem, unitOf } = scope;
    const { tree } = exported;
    const { listedFolders, libraries } = foldersOf(workspace);
    this.#kinds = languagesOf(workspace.settings);
    this.#top = tree.repository.top;
    this.listing = listProblems((name) => {
      const start = `${tree.repository.prefix}${name}/`;
      const paths = tree
        .below(start.slice(0, -1))
        .flatMap(({ path }) => (path.startsWith(start) ? path.slice(start.length) : []));
      return yamlFilesAmong(paths.filter((path) => !path.includes('/')));
    });
    for (const folder of listedFolders) mkdirSync(this.#exportedPathOf(folder), { recursive: true });
    const solutions = found.solutions.filter(({ problem }) => ids.has(problem.normalize()));
    const searched = [...listedFolders, join(workspace.root, 'solutions')];
    const contested = hasChangedProblem ? found.contested : [];
    const paths = [...changed, ...contested, ...solutions.map(({ location }) => location.path)];
    this.#add([
      ...SETTINGS_FILES.map((name) => join(workspace.root, name)),
      ...libraries,
      ...this.#homesOf([...ids]),
      ...paths.filter((path) => searched.some((folder) => isWithin(path, folder))).map(unitOf),
    ]);
  }

  addProblems(ids: readonly string[]): void {
    this.#add(this.#homesOf(ids));
  }

  /** Adds what a workspace's file names from `base`. A program or a suite also gets files from its folder. */
  addNamed(path: string, base: string): void {
    const { workspace, unitOf } = this.scope;
    const { tree } = this.exported;
    const kind = tree.at(relativePath(this.#top, path)).length > 0 && kindOf(path, this.#kinds);
    if (base === workspace.root) this.#add(foldersOf(workspace).listedFolders.includes(path) ? [] : [unitOf(path)]);
    else if (!kind) this.#add([path]);
    else if (dirname(path) !== join(workspace.root, 'problems')) this.#add([dirname(path)]);
    else {
      const below = tree.below(`${tree.repository.prefix}problems`).map((entry) => join(this.#top, entry.path));
      this.#add(below.filter((file) => mayBelongTo(file, kind)));
    }
  }

  /** A report reads a statement's images and style sheets only when it is made. */
  addStatementFiles(problems: readonly Problem[]): void {
    const statements = problems.flatMap(({ statement }) =>
      statement?.root ? join(statement.root, statement.path) : [],
    );
    if (statements.length === 0) return;
    const text = foldPath(statements.map(readThroughLinks).join('\n'));
    const isNamed = (path: string): boolean =>
      [parse(path).name, encodeURI(parse(path).name)].some((name) => text.includes(foldPath(name)));
    const paths = this.exported.tree.entries.map(({ path }) => path);
    this.exported.add(
      paths.filter((path) =>
        hasExtension(path, IMAGES) ? isNamed(path) : path.endsWith('.css') && text.includes('.css'),
      ),
    );
  }

  /** For a search of the written files, which takes the facts of the other problems from the working tree. */
  knownFor(workspace: OpenedWorkspace): Wanted['known'] {
    const { ids, facts, groups } = this.scope;
    const own = factsOf(workspace, this.#kinds);
    const ask = <Answer>(id: string, question: (from: typeof own) => Answer): Answer =>
      ids.has(id.normalize())
        ? question(own)
        : withPathMapping(
            (path) => path,
            () => question(facts),
          );
    return {
      siteOf: (id) => ask(id, ({ siteOf }) => siteOf(id)),
      givenOf: (id) => ask(id, ({ givenOf }) => givenOf(id)),
      mayBeGiven: (id, path) => ask(id, ({ mayBeGiven }) => mayBeGiven(id, path)),
      groups: new Set(
        [...groups].flatMap((folder) =>
          foldersOf(this.scope.workspace).listedFolders.includes(folder) ? [] : this.#exportedPathOf(folder),
        ),
      ),
    };
  }

  #homesOf(ids: readonly string[]): string[] {
    const { root } = this.scope.workspace;
    const { specFiles, caseFiles } = this.listing;
    return ids
      .filter((id) => specFiles.has(id.normalize()))
      .flatMap((id) => [
        ...(specFiles.get(id.normalize()) ?? []).map((name) => join(root, 'problems', name)),
        ...(caseFiles.get(id.normalize()) ?? []).map((name) => join(root, 'testcases', name)),
        ...OWN_FOLDERS.map((name) => join(root, name, id)),
      ]);
  }

  #add(paths: readonly string[]): void {
    const { exported } = this;
    const written = exported.add(
      paths.map((path) => (isWithin(this.#top, path) ? '.' : relativePath(this.#top, path))),
    );
    if (written.length === 0) return;
    const { listedFolders, libraries } = foldersOf(this.scope.workspace);
    const follow = createNeedsFollower({
      listedFolders: listedFolders.map((folder) => this.#exportedPathOf(folder)),
      libraries: libraries.map((folder) => this.#exportedPathOf(folder)),
      offered: [],
    });
    const addImported = (path: string): void => {
      const own = isWithin(path, exported.folder) ? relativePath(exported.folder, path) : '';
      if (own && exported.tree.at(own).length > 0) exported.add([own]);
    };
    const files = written.map((path) => join(exported.folder, path));
    for (const program of programsAmong(files, this.#kinds)) follow(program, addImported);
  }

  #exportedPathOf(path: string): string {
    return resolve(this.exported.folder, relativePath(this.#top, path));
  }
}
