import { chmodSync, existsSync, mkdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { writeAtomically } from '../../files/write.ts';
import { GATE_IN_SHELL } from './gate.ts';

/** It hands the refs on, since what follows it, such as Git LFS, reads them too. */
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

/** In Latin-1, which gives every byte back as it was. */
export function readScript(path: string): string {
  return existsSync(path) ? readFileSync(path, 'latin1') : '';
}

export function callsGate(script: string): boolean {
  return script.includes(GATE_IN_SHELL);
}

/** A script that another reads with `sh` keeps its mode, which git may track. */
export function addCall(path: string, isReadBySh = false): void {
  const keepsMode = isReadBySh && existsSync(path);
  const script = readScript(path) || SHEBANG;
  mkdirSync(dirname(path), { recursive: true });
  if (!callsGate(script))
    writeAtomically(
      path,
      Buffer.from(
        script.replace(PREAMBLE, (lines) => lines + CALL),
        'latin1',
      ),
    );
  if (!keepsMode) chmodSync(path, statSync(path).mode | 0o111);
}

/** A script that held nothing else goes too. */
export function removeCall(path: string): void {
  const script = readScript(path);
  const rest = script.replace(OUR_LINES, '');
  if (rest === script) return;
  if (rest === SHEBANG) rmSync(path);
  else writeAtomically(path, Buffer.from(rest, 'latin1'));
}
