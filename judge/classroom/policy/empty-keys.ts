import type { Diagnostic } from '../../model/diagnostic.ts';
import type { YamlFile } from '../../workspace/yaml/file.ts';

/** Leaving out one of these keys changes grades, or shows hidden data. */
const KEYS = ['due', 'latePenalty', 'manual', 'marks', 'policy', 'teams', 'pattern', 'timeScale', 'redact'];
const STUDENT_KEYS = ['late', 'entry', 'score', 'adjust'];

/** YAML reads a key without a value as if it were not there, but the teacher who wrote it meant to fill it in. */
export function checkEmptyKeys(yaml: YamlFile<unknown>): Diagnostic[] {
  const check = (parent: readonly string[], keys: readonly string[]): Diagnostic[] =>
    yaml
      .keysAt(parent)
      .filter((key) => keys.includes(key) && !yaml.has([...parent, key]))
      .map((key) => yaml.diagnosticAt([...parent, key], `"${key}" has no value. Give it one, or remove the key.`));
  return [
    ...check([], KEYS),
    ...check(['latePenalty'], ['max']),
    ...yaml.keysAt(['students']).flatMap((id) => check(['students', id], STUDENT_KEYS)),
  ];
}
