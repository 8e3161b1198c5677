import { InputError } from '../../../model/diagnostic.ts';
import { oneLine } from '../../case-entries.ts';
import { type PageBody, readBody, type Sample } from './samples.ts';
import { SITES, type Site } from './sites.ts';

/** The limits take at most this many lines, and the title and menus above them at most that many. */
const HEAD_LINES = 16;
const LINES_ABOVE = 40;
/** A longer line is no heading. Cutting it keeps the patterns fast. */
const MAX_HEADING_LENGTH = 200;

/** A problem's page, as it was read from copied text. */
export interface Page {
  readonly site: Site;
  /** The problem's id on the site, if the page shows it. */
  readonly id?: string;
  readonly title?: string;
  /** The limits are text, as the page prints them. */
  readonly time: string;
  readonly memory: string;
  /** The statement is Markdown, without the title. */
  readonly statement: string;
  readonly samples: readonly Sample[];
  readonly warnings: readonly string[];
}

/** Signs that comparing an output with the sample's answer is not how the site judges it. */
const JUDGING_SIGNS: readonly (readonly [sign: RegExp, warning: string])[] = [
  [
    /인터랙티브|インタラクティブ|\binteractive (?:problem|task)|problem is interactive|^Interact(?:ion|ive)$/im,
    'The problem seems to be interactive. Its verdicts mean nothing until you give it an `interactor`.',
  ],
  [
    /오차|誤差|\b(?:absolute|relative) (?:error|difference)/i,
    'The problem seems to allow an error in numbers. Set its tolerance, as in `checker: { float: 1e-6 }`, or a right answer can get WA.',
  ],
  [
    /스페셜 저지|special judge|아무거나|どれを出力|いずれを出力|\b(?:print|output) any\b|\bany (?:one )?of them\b|\bin any order\b/i,
    'The problem seems to have a special judge, which accepts several answers. Without a `checker`, a right answer can get WA.',
  ],
  [
    /\bin any (?:letter )?case\b|case-insensitive/i,
    'The problem seems to accept upper and lower case alike. If so, set `checker: { tokens: { ignoreCase: true } }`.',
  ],
  [/^input\s*\w+\.(?:txt|in)$/m, 'On its site, the problem uses files. Here a solution reads stdin and writes stdout.'],
];

export function readPage(text: string): Page {
  const lines = text
    .replace(/[\u200b\ufeff]/g, '')
    .replace(/[\u00a0\u202f]/g, ' ')
    .normalize()
    .split(/\r\n?|\n/);
  const short = lines.map((line) => line.trim().slice(0, MAX_HEADING_LENGTH));
  const heads = short.flatMap((line, index) => {
    if (!/^(?:time limit|시간|実行)/i.test(line)) return [];
    return SITES.flatMap((site) => {
      const head = site.readHead(short.slice(index, index + HEAD_LINES));
      return head ? [{ ...head, site, index }] : [];
    });
  });
  const [head] = heads;
  if (!head) {
    throw new InputError(
      "The text is not a problem's page from AtCoder or Codeforces: it has no time and memory limits. Select the whole page, and copy it again. For LeetCode or Programmers, add --function NAME.",
    );
  }
  if (heads.length > 1) throw new InputError(`The text holds ${heads.length} problems. Copy the page of only one.`);
  const { site, index, time, memory } = head;
  const above = short.slice(0, index).filter(Boolean).slice(-LINES_ABOVE).reverse();
  const body = readBody(lines.slice(index + head.end), site);
  const wording = [...above.slice(0, 3), ...body.statement, ...body.samples.flatMap((one) => one.explanation)]
    .concat(body.notes)
    .map((line) => line.trim())
    .join('\n');
  return {
    site,
    id: site.findId?.(above),
    title: oneLine(site.findTitle(above) ?? '') || undefined,
    time,
    memory,
    statement: writeStatement(body, site),
    samples: body.samples,
    warnings: [...body.warnings, ...JUDGING_SIGNS.flatMap(([sign, warning]) => (sign.test(wording) ? [warning] : []))],
  };
}

function writeStatement({ statement, samples, notes }: PageBody, site: Site): string {
  const format = (line: string): string =>
    site.section.test(line.trim()) || site.notes.test(line.trim()) ? `\n## ${line.trim()}\n` : toMarkdown(line);
  const explanations = samples.flatMap(({ explanation }, index) =>
    explanation.length > 0 ? [`\n## Sample ${index + 1}\n`, ...explanation.map(toMarkdown)] : [],
  );
  const text = [...statement.map(format), ...explanations, ...notes.map(format)].join('\n');
  return `${text
    .replace(/ {2}\n\n/g, '\n\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim()}\n`;
}

/** Escapes what Markdown would read as markup, but keeps formulas between dollar signs. */
export function toMarkdown(line: string): string {
  if (line.trim() === '') return '';
  const escaped = line
    .trim()
    .replace(/(\$[^$]+\$)|[\\`*_[\]<&~|]|^[#>=+-]/g, (mark, formula: string | undefined) => formula ?? `\\${mark}`);
  // A line that ends with a space was broken by the browser at a formula. Any other line break is the page's own.
  return line.endsWith(' ') ? escaped : `${escaped}  `;
}
