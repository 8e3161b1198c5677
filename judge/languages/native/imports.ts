import { basename } from 'node:path';
import { codeOf, withoutComments } from '../../files/code.ts';
import type { Import, ImportRules } from '../../model/settings.ts';

const INCLUDE = /^[ \t]*#[ \t]*include[ \t]*(["<])([^">\r\n]*)/dgm;
const HEADER_END = /\.h\w*$/i;
const UNIT_ENDS = ['.c', '.cpp', '.cc', '.cxx', '.c++'];

export const NATIVE_IMPORTS: ImportRules = {
  style: 'headers',
  bareFilePattern: /^[ \t]*#[ \t]*(include[ \t]*["<]|pragma[ \t]+once|(ifndef|define)[ \t]+\w)/m,
  importsIn(text) {
    const written = withoutComments(text);
    return [...codeOf(text).matchAll(INCLUDE)].map(({ 1: opener, indices }): Import => {
      const name = written.slice(...(indices?.[2] ?? [0, 0]));
      return { name, start: opener === '"' ? 'file' : 'library', paths: [name], units: unitsOf(name) };
    });
  },
};

/** Whether `unit` holds the code that `header` declares, as stack.cpp does for stack.h. */
export function implementsHeader(unit: string, header: string): boolean {
  return unitsOf(basename(header)).includes(basename(unit).replace(/\.[^.]+$/, (end) => end.toLowerCase()));
}

function unitsOf(header: string): string[] {
  return HEADER_END.test(header) ? UNIT_ENDS.map((end) => header.replace(HEADER_END, end)) : [];
}
