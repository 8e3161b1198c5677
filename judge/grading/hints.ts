import { bytesOf } from '../files/content.ts';
import type { Content } from '../model/content.ts';
import type { Source } from '../model/problem.ts';
import { KB } from '../model/units.ts';

const USE_STDIO = 'It opens a file, but the input comes on stdin and the answer goes to stdout';
const MISSING_FILE = /ENOENT.*open|FileNotFoundError|FileNotFoundException|NoSuchFileException/;
const DENIED = /EACCES|EPERM|ERR_ACCESS_DENIED|PermissionError|Permission denied|Operation not permitted/;
const OPENS_FILE = /^(?!\s*(\/\/|#\s)).*\b(\w*open|\w*fstream(\s+\w+)?)\s*\(\s*["'][^"'\n]*\.(txt|inp?|out)["']/m;
const KNOWS_ITS_JUDGE = /ONLINE_JUDGE|\bBOJ\b|#\s*if/;
const PROMPT_SEARCH_BYTES = 4 * KB;

/** Advice on a well-known cause of a crash. */
export function hintForCrash(stderr: string): string | undefined {
  if (DENIED.test(stderr)) return 'A solution may not use other files, the network or other processes';
  return MISSING_FILE.test(stderr) ? USE_STDIO : undefined;
}

/** Advice on a well-known cause of a wrong answer. */
export function hintForWrongAnswer(source: Source, output: Content, answer: Content): string | undefined {
  if (opensFile(source)) return USE_STDIO;
  if (output.sizeBytes > PROMPT_SEARCH_BYTES || answer.sizeBytes > output.sizeBytes) return undefined;
  const [printed = '', wanted = ''] = [output, answer].map((content) => bytesOf(content).toString().trim());
  const lead = wanted !== '' && printed.endsWith(wanted) ? printed.slice(0, -wanted.length) : '';
  const isPrompt = /\p{L}{2}/u.test(lead) && /[\s:?>=]$/.test(lead) && (/[:?>=]/.test(lead) || !/\p{L}/u.test(wanted));
  return isPrompt ? 'It prints a prompt or a label before the answer: print the answer alone' : undefined;
}

/** C's `freopen` fails in silence, so only the source can tell. */
function opensFile({ files, entry }: Source): boolean {
  const file = files[entry];
  const lines = file ? bytesOf(file).toString().split('\n') : [];
  const code = lines.filter((line) => line.length < KB).join('\n');
  return OPENS_FILE.test(code) && !KNOWS_ITS_JUDGE.test(code);
}
