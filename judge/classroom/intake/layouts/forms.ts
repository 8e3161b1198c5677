import { isNamedAsSource, isZipOrTar, stemOf } from '../../../discovery/file-names.ts';
import { INTAKE } from '../../../messages/class.ts';
import { escapePattern } from '../../../model/escape-pattern.ts';
import { groupBy } from '../../../model/group-by.ts';
import { readText } from '../items.ts';
import { canBeStudent } from './folders.ts';
import { type Layout, type LayoutContext, type OwnedItem, pathBelow, type SplitItem, topsOf } from './layout.ts';

interface FormsUpload extends SplitItem {
  /** The name of the student's account. */
  readonly name: string;
  /** The student's own name for the file. */
  readonly file: string;
  /** The number that tells a repeated name apart. */
  readonly copy: string;
  /** The folder of the form's question, if the form has several. */
  readonly question: string;
}

const NAME = /^([^/]+) - ([^/]+?)(?: ?\((\d+)\))?(\.[\w+]+)?$/s;
/** Google Drive names a question's folder `Sum (File responses)`, in the account's language. */
const QUESTION = /^(.+) \([^()\d]+\)$/s;
/** Windows calls a copy `sum - Copy.py`. */
const COPY = /^(copy|kopie|copie|copia|cópia|복사본|コピー|副本)$/i;
const DOUBT = INTAKE.maybeNamesakes();

declare module './layout.ts' {
  interface SiteLayouts {
    forms: Layout;
  }
}

export const forms: Layout = {
  name: 'forms',
  isIdKnown: false,
  joinsByName: true,
  hasNoTimes: true,
  assignOwners(splitItems, context) {
    const uploads = splitItems.flatMap(parseUpload);
    const work = uploads.filter((upload) => isWork(upload, context));
    const parsed = new Set(uploads.map(({ item }) => item));
    const others = topsOf(splitItems.filter((one) => !parsed.has(one.item) && canBeStudent(one, context)));
    if (work.length <= others.length || !endInNames(work, context)) return undefined;
    return [...groupBy(uploads, ({ name }) => name).values()].flatMap((own) => assignUploads(own, context));
  },
};

function parseUpload(one: SplitItem): FormsUpload[] {
  const question = one.rest === '' ? '' : QUESTION.exec(one.top)?.[1];
  const [, stem, name = '', copy = '', extension = ''] = NAME.exec(one.rest || one.top) ?? [];
  if (question === undefined || stem === undefined || COPY.test(name) || one.item.type !== 'file') return [];
  return [{ ...one, name: name.normalize().trim(), file: stem + extension, copy, question }];
}

function isWork({ file }: FormsUpload, { kinds }: LayoutContext): boolean {
  return isNamedAsSource(file, kinds) || isZipOrTar(file);
}

/** Tells the form's names from a teacher's own, such as `Ann Lee - sum.py` and `20260001 - Ann Lee.py`. */
function endInNames(work: readonly FormsUpload[], { problemsIn }: LayoutContext): boolean {
  const namesProblem = (text: string): boolean => Boolean(problemsIn(text)?.length);
  const names = new Set(work.map(({ name }) => name));
  const files = new Set(work.map(({ file }) => file));
  if (work.filter(({ name }) => /\d/.test(name) || namesProblem(name)).length * 2 > work.length) {
    return work.every(({ file, name }) => namesProblem(file) && !namesProblem(name));
  }
  if (work.some(({ file, copy, question }) => namesProblem(file) || copy !== '' || question !== '')) return true;
  const startWithIds = names.size === work.length && files.size === work.length && [...files].every(isNumbered);
  return names.size > 1 && !startWithIds;
}

function isNumbered(file: string): boolean {
  return /\d{3}/.test(file);
}

/** The name is all that identifies a student, so two solutions of one problem may be from two students. */
function assignUploads(own: readonly FormsUpload[], context: LayoutContext): OwnedItem[] {
  const hintOf = ({ question, file }: FormsUpload): string => pathBelow(question, file);
  const work = own.filter((upload) => isWork(upload, context));
  const entries = work.filter((upload) => !isHelper(upload, work));
  const named = entries.map((upload) => context.problemsIn(hintOf(upload))?.[0]);
  const hasRivals = entries.length > 1 && (named.includes(undefined) || new Set(named).size < named.length);
  return own.map((upload) => ({
    item: upload.item,
    student: { id: upload.name, name: upload.name },
    name: upload.file,
    hint: hintOf(upload),
    origin: pathBelow(upload.question, upload.copy),
    ...(hasRivals && { doubt: DOUBT }),
  }));
}

/** True if another of the student's files imports this one, or uses it as a class. */
function isHelper({ file }: FormsUpload, work: readonly FormsUpload[]): boolean {
  const stem = escapePattern(stemOf(file));
  const use = new RegExp(file.endsWith('.java') ? `\\b${stem}\\b` : `(import|from|include|require).*\\b${stem}\\b`);
  return work.some((user) => stemOf(user.file) !== stemOf(file) && use.test(readText(user.item, 100_000)));
}
