// Students choose their own names, so two messages about one mistake may differ in them.

const NAME = String.raw`[\p{L}_$][\p{L}\p{M}\p{N}_$]*`;
const patternOf = (source: string): RegExp => new RegExp(source.replaceAll('NAME', NAME), 'gu');

/** A suggestion and a line's number depend on the rest of the program. */
const ASIDES = /[.;]? *\(?[Dd]id you (?:mean|forget).*?\?\)?|\bline \d+|\(\S+, line \d+\)/g;
const QUOTED = patternOf('(?<=[\'"`‘])(?:NAME|<local\\d+>)(?=(?:\\[[^\\]]*\\]|\\.NAME)*[\'"`’])');
/** What follows these words was chosen by a language or a library, and tells one mistake from another. */
const BEFORE_GIVEN_NAME =
  /(?:attribute|[Mm]odule(?: named)?|[Pp]roperty|member named|reading|of function|reference to) .$/;
const TYPES_AND_KEYWORDS =
  /^(?:int|long|short|float|double|char|bool|boolean|void|str|string|String|number|bytes|list|tuple|dict|set|map|range|function|NoneType|null|undefined|if|else|for|while|return)$/;
/** Node, javac and Python leave these names unquoted. */
const UNQUOTED = [
  String.raw`(?<!\S)NAME(?=\S* is not (?:defined|a function|iterable|a constructor))`,
  String.raw`(?<!\S)NAME(?=\S*\(\) (?:missing|takes|got) )`,
  String.raw`(?<=\bvariable |\bclass (?=\S+ is public)|\bfile named |already defined in method )NAME`,
].map(patternOf);

/** An error's message, with a blank for each name that the student chose. */
export function withoutOwnNames(message: string): string {
  const blankQuoted = (name: string, at: number, text: string): string =>
    TYPES_AND_KEYWORDS.test(name) || BEFORE_GIVEN_NAME.test(text.slice(0, at)) ? name : '_';
  const blanked = message.replace(ASIDES, '').replace(QUOTED, blankQuoted);
  return UNQUOTED.reduce((text, pattern) => text.replace(pattern, '_'), blanked);
}
