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
      const units = HEADER_END.test(name) ? UNIT_ENDS.map((end) => name.replace(HEADER_END, end)) : [];
      return { name, start: opener === '"' ? 'file' : 'library', paths: [name], units };
    });
  },
};
