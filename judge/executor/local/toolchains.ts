import { keyOf } from '../../files/hash.ts';
import { judgeRevision } from '../../files/package.ts';
import { findExecutable } from '../../files/paths.ts';
import { stampOf } from '../../files/stamp.ts';
import { echoSourceOf, type Toolchain } from '../../languages/language.ts';
import { languagesOf } from '../../languages/registry.ts';
import { MessageError } from '../../messages/error.ts';
import { TOOLCHAINS } from '../../messages/machine.ts';
import type { Source } from '../../model/problem.ts';
import type { Settings } from '../../model/settings.ts';
import { readableWithout, systemPaths } from '../../runner/readable.ts';
import { describeInstallation } from './installation.ts';

/** A toolchain with the user's additions, whose `readable` lists are complete and lead to nothing hidden. */
export interface LocalToolchain extends Toolchain {
  readonly env: Readonly<Record<string, string>>;
  /** A key of the judge, the toolchain and its packages. It is equal on machines that were set up alike. */
  readonly installation: string;
  /** A source that is known to be correct. */
  readonly echo?: Source;
}

/** Locates each language once, on first use. */
export function createToolchains(
  settings: Settings,
  hidden: readonly string[],
): (language: string) => Promise<LocalToolchain> {
  const located = new Map<string, Promise<LocalToolchain>>();
  return (language) => {
    const toolchain = located.get(language) ?? locate(language, settings, hidden);
    located.set(language, toolchain);
    return toolchain;
  };
}

async function locate(id: string, settings: Settings, hidden: readonly string[]): Promise<LocalToolchain> {
  const language = languagesOf(settings).find((candidate) => candidate.id === id);
  if (!language) throw new MessageError(TOOLCHAINS.unknown({ id }));
  const entry = settings.languages[id] ?? {};
  const toolchain = await language.locate(entry);
  const complete = (paths: readonly string[]): string[] =>
    readableWithout([...systemPaths(), ...paths, ...(entry.readable ?? [])], hidden);
  // The user's own headers, packages and wrapper scripts change while the version stays.
  const command = entry.command && findExecutable(entry.command);
  const stamps = [...(entry.readable ?? []), ...(command ? [command] : [])].map((path) => stampOf(path, hidden));
  const edits = (toolchain.editable ?? []).map((path) => stampOf(path, hidden));
  const installation = describeInstallation(toolchain);
  return {
    ...toolchain,
    identity: [toolchain.identity, entry, stamps, edits, installation.stamp],
    installation: keyOf([judgeRevision(), installation.key, ...edits]),
    echo: echoSourceOf(language),
    env: entry.env ?? {},
    readable: { build: complete(toolchain.readable.build), run: complete(toolchain.readable.run) },
  };
}
