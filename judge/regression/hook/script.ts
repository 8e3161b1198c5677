import { chmodSync, existsSync, mkdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { writeAtomically } from '../../files/write.ts';
import { GATE_IN_SHELL } from './gate.ts';

/** The lines that call the gate. They restore stdin, since later commands, such as Git LFS, read the refs too. */
export const CALL = `# judge: begin. It does nothing in a clone in which \`judge hook install\` has not been run.
judge_gate=${GATE_IN_SHELL}
if [ -f "$judge_gate" ] && judge_refs=$(cat) && [ -n "$judge_refs" ]; then
  printf '%s\\n' "$judge_refs" | sh "$judge_gate" "$@" || exit
  exec <<JUDGE_REFS
$judge_refs
JUDGE_REFS
fi
# judge: end
`;

const SHEBANG = '#!/bin/sh\n';
const OUR_LINES = /^# judge: begin.*\r?\n(?:.*\r?\n)*?# judge: end\r?\n?/m;
/** Husky up to version 8 starts the script again from its second line, so the call comes after that. */
const PREAMBLE = /^(?:#!.*\n)?(?:\s*\. .*husky\.sh.*\n)?/;

/** Reads a script as Latin-1, so that writing it back keeps every byte. */
export function readScript(path: string): string {
  return existsSync(path) ? readFileSync(path, 'latin1') : '';
}

export function callsGate(script: string): boolean {
  return script.includes(GATE_IN_SHELL);
}

/** Adds the call to a hook. A script that is run through `sh` keeps its file mode, because git may track the mode. */
export function addCall(path: string, isReadBySh = false): void {
  const keepsMode = isReadBySh && existsSync(path);
  const script = readScript(path) || SHEBANG;
  mkdirSync(dirname(path), { recursive: true });
  const withCall = script.replace(PREAMBLE, (lines) => lines + CALL);
  if (!callsGate(script)) writeAtomically(path, Buffer.from(withCall, 'latin1'));
  if (!keepsMode) chmodSync(path, statSync(path).mode | 0o111);
}

/** Removes the call from a hook, and deletes the script if nothing else is in it. */
export function removeCall(path: string): void {
  const script = readScript(path);
  // A line that someone added between the markers stays, as a comment, since it may need the lines around it.
  const ours = new Set(CALL.split('\n'));
  const rest = script.replace(OUR_LINES, (block) =>
    block
      .split(/\r?\n/)
      .flatMap((line) => (ours.has(line) || line.startsWith('# judge: ') ? [] : `# ${line}\n`))
      .join(''),
  );
  if (rest === script) return;
  if (rest === SHEBANG) rmSync(path);
  else writeAtomically(path, Buffer.from(rest, 'latin1'));
}
