import { chooseFirstSolution } from '../../../authoring/first-solution.ts';
import { type ImportOptions, idOf, refuseOverwriting } from '../../../authoring/import/draft.ts';
import { importCallPage } from '../../../authoring/import/examples/paste.ts';
import { readPage } from '../../../authoring/import/page/page.ts';
import { importPage } from '../../../authoring/import/page/paste.ts';
import type { Sample } from '../../../authoring/import/page/samples.ts';
import { writeExample } from '../../../authoring/new.ts';
import { showCalls } from '../../../checkers/calls/input.ts';
import { bytesOf } from '../../../files/content.ts';
import { decodeText } from '../../../files/text.ts';
import { InputError } from '../../../model/diagnostic.ts';
import type { Callee } from '../../../model/problem.ts';
import { formatBytes, MB } from '../../../model/units.ts';
import { plainText } from '../../../reporters/shared/plain-text.ts';
import type { OpenedWorkspace } from '../../../workspace/workspace.ts';
import { say } from '../../output.ts';
import { printImported } from '../import/print.ts';

const MAX_PAGE_BYTES = MB;
const SHOWN_LINES = 6;
const SHOWN_COLUMNS = 70;
/** A terminal drops what follows this many bytes of a line. */
const TERMINAL_LINE_BYTES = process.platform === 'linux' ? 4095 : 1023;

export async function pasteProblem(
  workspace: OpenedWorkspace,
  typedId: string,
  options: ImportOptions & { readonly language?: string; readonly callee?: Callee },
): Promise<void> {
  // Whatever can be refused is refused before the user is asked to paste.
  const id = idOf(typedId);
  refuseOverwriting(workspace, id, [`problems/${id}/statement.md`], options.force);
  const { callee } = options;
  if (callee) {
    const solution = writeExample(options);
    const imported = importCallPage(workspace, id, await readPasted(), { ...options, callee }, solution);
    const samples = imported.cases.flatMap((one) =>
      'input' in one && one.answer
        ? { input: bytesOf(showCalls(callee, one.input)).toString(), answer: bytesOf(one.answer).toString() }
        : [],
    );
    say(...samples.flatMap(showSample));
    return printImported(imported, workspace.root);
  }
  const solution = chooseFirstSolution(workspace, options.language);
  const page = readPage(await readPasted());
  const imported = importPage(workspace, id, page, options, solution);
  say(...page.samples.flatMap(showSample));
  printImported(imported, workspace.root);
}

async function readPasted(): Promise<string> {
  const { isTTY } = process.stdin;
  if (isTTY) process.stderr.write("Paste the problem's page. Then press Enter, and Ctrl-D.\n");
  const chunks: Buffer[] = [];
  let sizeBytes = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    sizeBytes += chunk.length;
    if (sizeBytes > MAX_PAGE_BYTES) {
      throw new InputError(`The text is larger than ${formatBytes(MAX_PAGE_BYTES)}. Copy only one problem's page.`);
    }
    chunks.push(chunk);
  }
  const text = decodeText(Buffer.concat(chunks));
  if (text.trim() === '') throw new InputError("No text came on stdin. Paste the problem's page, or pipe it in.");
  if (isTTY && text.split('\n').some((line) => Buffer.byteLength(line) >= TERMINAL_LINE_BYTES)) {
    throw new InputError('The terminal cut a long line. Save the text in a file, and add `< FILE` to the command.');
  }
  return text;
}

function showSample({ input, answer }: Pick<Sample, 'input' | 'answer'>, index: number): string[] {
  return [`Sample ${index + 1}`, ...showData('input ', input), ...showData('answer', answer)];
}

/** Shows the start and the end of long data, because a wrong reading shows at its ends. */
function showData(label: string, text: string): string[] {
  const lines = text === '' ? ['(empty)'] : text.slice(0, -1).split('\n');
  const half = SHOWN_LINES / 2;
  const shown =
    lines.length > SHOWN_LINES + 1
      ? [...lines.slice(0, half), `(${lines.length - SHOWN_LINES} more lines)`, ...lines.slice(-half)]
      : lines;
  return shown.map((line, index) => {
    const cut = line.length > SHOWN_COLUMNS ? `${line.slice(0, SHOWN_COLUMNS)}…` : line;
    return `  ${index === 0 ? label : ' '.repeat(label.length)} | ${plainText(cut)}`;
  });
}
