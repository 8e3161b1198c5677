/** An export ends the JavaScript copy of a TypeScript submission with this line, and an import skips that copy. */
export const TRANSLATION_MARK =
  '// A copy of the TypeScript submission of the same name, for tools that do not know TypeScript.\n';
