import { joinIds } from './ids.ts';

const PARTICIPANT = /^(\p{L}\D{0,40}?)(\d+)$/u;
const KNOWN_PARTICIPANT = /^(part[ie]cipant|teilnehmer|deelnemer|참[가여]자|参加者)/i;
const SCIENTIFIC = /^(\d)(?:[.,](\d+))?E\+(\d{1,2})$/i;

export interface IdCells {
  readonly ids: readonly string[];
  /** True if the cells had the form of Moodle's `Participant 123`. */
  readonly areParticipants: boolean;
}

/** Reads the ids from the cells of a column. */
export function parseIds(cells: readonly string[], submitted: readonly string[]): IdCells {
  const known = new Set(submitted);
  const ids = cells.map((cell) => (known.has(cell) ? cell : unformatted(cell)));
  const word = PARTICIPANT.exec(ids.find((id) => id !== '') ?? '')?.[1];
  if (word === undefined || joinIds(submitted, ids).size > 0) return { ids, areParticipants: false };
  const numbers = ids.map((id) => (PARTICIPANT.exec(id)?.[1] === word ? id.slice(word.length) : id));
  // Some languages put no space before the number, but `s1` and `cs2026001` are whole ids.
  const isWord = word.length > 4 || /[^!-~]/.test(word);
  const areParticipants = KNOWN_PARTICIPANT.test(word) || (isWord && joinIds(submitted, numbers).size > 0);
  return { ids: areParticipants ? numbers : ids, areParticipants };
}

export function looksLikeParticipant(cell: string): boolean {
  return PARTICIPANT.test(cell);
}

/** True for a rounded number such as 2.02E+07, from which the id cannot be restored. */
export function hasLostDigits(id: string): boolean {
  return SCIENTIFIC.test(id);
}

/** Removes Brightspace's `#`, and undoes a spreadsheet's formatting of a number, if no digit was lost. */
function unformatted(cell: string): string {
  const id = cell.replace(/^'(?=\d+$)|^#(?![A-Z/\d]+[!?]$|N\/A$)/, '').replace(/^([\d,.\s]*\d)[.,]00?$/, '$1');
  if (/^[1-9]\d{0,2}([,.'’\s])\d{3}(\1\d{3})*$/.test(id)) return id.replace(/\D/g, '');
  const [, whole, fraction = '', exponent] = SCIENTIFIC.exec(id) ?? [];
  return fraction.length === Number(exponent) ? whole + fraction : id.normalize();
}
