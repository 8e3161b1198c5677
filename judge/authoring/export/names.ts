const LONGEST_NAME = 60;

/** Returns the part of a name that every system allows in a file name. The result may be empty. */
export function plainName(name: string): string {
  const words = name.normalize('NFKD').replace(/\p{M}/gu, '').match(/\w+/g) ?? [];
  return words.join('-').slice(0, LONGEST_NAME).replace(/-$/, '');
}

/** Starts a name with its number, so that the names sort in their order and no two are alike. */
export function numberedName(name: string, index: number, count: number): string {
  const number = String(index + 1).padStart(String(count).length, '0');
  const plain = plainName(name);
  return plain === '' || plain === String(index + 1) ? number : `${number}-${plain}`;
}
