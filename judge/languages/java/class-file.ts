export interface JavaClass {
  /** The full name, such as `app.Main`. */
  readonly name: string;
  readonly sourceFile: string | undefined;
  readonly hasMain: boolean;
  /** The names of the methods that the source declares. */
  readonly methods: readonly string[];
}

// The layout is that of the JVM specification, chapter 4.
const UTF8 = 1;
const LONG = 5;
const DOUBLE = 6;
const CLASS = 7;
const CONSTANT_BYTES: Readonly<Record<number, number>> = { 5: 8, 6: 8, 8: 2, 15: 3, 16: 2, 19: 2, 20: 2 };
const USUAL_CONSTANT_BYTES = 4;
const PUBLIC_STATIC = 0x9;
const SYNTHETIC = 0x1000;
const FIRST_VERSION_WITH_INSTANCE_MAIN = 69;
const PREVIEW_MINOR_VERSION = 0xffff;

export function readJavaClass(bytes: Buffer): JavaClass {
  let offset = 4;
  const take = (count: number): Buffer => {
    offset += count;
    return bytes.subarray(offset - count, offset);
  };
  const word = (): number => take(2).readUInt16BE();
  const repeat = <Item>(read: () => Item): Item[] => Array.from({ length: word() }, read);

  const isPreview = word() === PREVIEW_MINOR_VERSION;
  const version = word();
  const texts = new Map<number, string>();
  const classNames = new Map<number, number>();
  for (let index = 1, count = word(); index < count; index += 1) {
    const tag = take(1).readUInt8();
    if (tag === UTF8) texts.set(index, take(word()).toString());
    else if (tag === CLASS) classNames.set(index, word());
    else take(CONSTANT_BYTES[tag] ?? USUAL_CONSTANT_BYTES);
    if (tag === LONG || tag === DOUBLE) index += 1;
  }
  const text = (): string | undefined => texts.get(word());
  const attribute = (): { name?: string; body: Buffer } => ({ name: text(), body: take(take(4).readUInt32BE()) });
  const member = (): { name: string; isMain: boolean; isDeclared: boolean } => {
    const flags = word();
    const name = text() ?? '';
    const type = text();
    repeat(attribute);
    const isClassic = (flags & PUBLIC_STATIC) === PUBLIC_STATIC && type === '([Ljava/lang/String;)V';
    const isMain = name === 'main' && (isClassic || isPreview || version >= FIRST_VERSION_WITH_INSTANCE_MAIN);
    return { name, isMain, isDeclared: (flags & SYNTHETIC) === 0 && !name.startsWith('<') };
  };

  word(); // The access flags are skipped.
  const ownClass = word();
  word(); // The superclass, the interfaces and the fields are skipped too.
  repeat(word);
  repeat(member);
  const methods = repeat(member);
  const sourceFile = repeat(attribute).find(({ name }) => name === 'SourceFile');
  return {
    name: (texts.get(classNames.get(ownClass) ?? 0) ?? '').replaceAll('/', '.'),
    sourceFile: sourceFile && texts.get(sourceFile.body.readUInt16BE()),
    hasMain: methods.some(({ isMain }) => isMain),
    methods: methods.filter(({ isDeclared }) => isDeclared).map(({ name }) => name),
  };
}
