/** What a column holds, according to its heading. */
export type ColumnRole = keyof typeof SPELLINGS;

const SPELLINGS = {
  id: `id, sid, uid, student id, student no, student number, student num, student code, student id number, id number,
    id no, user id, user, username, login, login id, net id, identifier, sis id, sis user id, sis login id, canvas id,
    integration id, org defined id, roll no, roll number, registration number, matriculation number, github,
    github username, github id, github login, github user, github account, github handle, roster identifier,
    canvas user id, email, email address, 학번, 아이디, 사용자 id, 사용자 아이디, 학생 id, 학생 번호, 수험 번호, 식별자, 이메일,
    이메일 주소, 学号, 學號, 学籍番号, Matrikelnummer, Kennung, identifiant, numéro étudiant, identificador, matrícula,
    Benutzername, nom d'utilisateur, nombre de usuario, nome de usuário, nome utente, gebruikersnaam, 用户名, ユーザ名`,
  name: `name, full name, student name, display name, sortable name, 이름, 성명, 학생명, 학생 이름, 전체 이름, 姓名, 氏名, 名前,
    vollständiger Name, nom, nom complet, nombre, nombre completo, nome, nome completo, naam, volledige naam`,
  student: 'student, 학생',
  first: 'first name, first, given name, given names, forename, Vorname, prénom, voornaam, 名',
  last: `last name, last, family name, surname, 성, Nachname, nom de famille, apellido, apellidos, apellido(s), sobrenome,
    cognome, achternaam, 姓`,
  grade: 'grade, 성적, 점수, Bewertung, note, calificación, nota, valutazione, cijfer, 評点, 成绩',
  maximum: `maximum grade, max grade, max points, points possible, 최고 성적, 최대 성적, 최고 점수, 만점, Bestwertung,
    note maximale, calificación máxima, nota máxima, 最大評点`,
} as const;

const ROLES = new Map(
  Object.entries(SPELLINGS).flatMap(([role, spellings]) =>
    spellings.split(',').map((spelling) => [foldHeading(spelling), role as ColumnRole] as const),
  ),
);

/** A heading may be in two languages, such as `학번 (Student ID)`. But `ID (77)` is an assignment, and has no role. */
export function roleOf(heading: string): ColumnRole | undefined {
  const unglossed = heading.normalize('NFKC').replace(/\([^()\d]*\)$/, '');
  return ROLES.get(foldHeading(heading)) ?? ROLES.get(foldHeading(unglossed));
}

/** Counts the different roles that the cells name. A header row has the most. */
export function countRoles(cells: readonly string[]): number {
  return new Set(cells.flatMap((cell) => roleOf(cell) ?? [])).size;
}

/** Finds the columns with exactly this heading, or else those whose heading differs only in case and punctuation. */
export function columnsNamed(word: string, headings: readonly string[]): number[] {
  const exact = columnsWhere(headings, (heading) => heading === word.trim());
  if (exact.length > 0 || foldHeading(word) === '') return exact;
  return columnsWhere(headings, (heading) => foldHeading(heading) === foldHeading(word));
}

export function columnsWhere(
  headings: readonly string[],
  test: (heading: string, column: number) => boolean,
): number[] {
  return headings.flatMap((heading, column) => (heading !== '' && test(heading, column) ? [column] : []));
}

export function listHeadings(headings: readonly string[], columns: readonly number[] = [...headings.keys()]): string {
  return columns.flatMap((column) => (headings[column] ? `"${headings[column]}"` : [])).join(', ');
}

/** Punctuation between digits is kept, because `HW1.1` is not `HW11`. */
function foldHeading(heading: string): string {
  return heading
    .normalize('NFKD')
    .toLowerCase()
    .replace(/#/g, 'no')
    .replace(/\p{M}/gu, '')
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .replace(/(?<!\d) | (?!\d)/g, '');
}
