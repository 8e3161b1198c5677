import { realPathOf } from '../../files/paths.ts';
import { InputError } from '../../model/diagnostic.ts';
import type { SourceKind } from '../../model/settings.ts';
import { statOf } from '../../workspace/paths.ts';
import { filesWithin, hasExtension, peekAt } from '../../workspace/solutions/source-tree.ts';

/** The text of each file that is named, and of the source files in each folder. */
export function readStarterCode(templates: readonly string[], kinds: readonly SourceKind[]): string[] {
  const extensions = kinds.flatMap((kind) => [...kind.extensions, ...kind.companions]);
  return templates.flatMap((template) => {
    const isFolder = statOf(template)?.isDirectory();
    const files = isFolder ? filesWithin(template).filter((path) => hasExtension(path, extensions)) : [template];
    const texts = files.map((path) => peekAt(realPathOf(path) ?? path)).filter(Boolean);
    if (texts.length > 0) return texts;
    const message =
      'No starter code can be read here. Give --template a source file of up to 1 MB, or a folder of them.';
    throw new InputError({ file: template, message });
  });
}
