import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { assertBuilt, type PreparedFile } from '../language.ts';
import { throughJavac } from './flags.ts';
import Sample from './Sample.java?text';

const ARCHIVE = 'javac.jsa';
const CLASS_LIST = 'classes.txt';
const REPAID_AFTER_BUILDS = 10;
/** A JVM must be given the same archive by the same build of itself. */
const JVM_PARTS = ['release', 'lib/modules', 'lib/server/libjvm.so', 'lib/server/libjvm.dylib'];

/**
 * Describes a class-data archive of javac's own classes.
 *
 * Solutions run without such an archive. It changes the values of `Object.hashCode`, and so the order of a `HashSet`
 * of enums or plain objects. A verdict could then depend on whether the archive exists.
 */
export function javacArchiveOf(home: string, jvmFlags: readonly string[]): PreparedFile {
  const javac = [join(home, 'bin/javac'), ...throughJavac(jvmFlags)];
  return {
    name: ARCHIVE,
    flags: jvmFlags,
    repaidAfter: REPAID_AFTER_BUILDS,
    listInputs: async () => JVM_PARTS.map((part) => join(home, part)),
    async make({ folder, run }) {
      mkdirSync(join(folder, 'classes'));
      writeFileSync(join(folder, 'Sample.java'), Sample);
      const sample = ['-encoding', 'UTF-8', '-proc:none', '-sourcepath', '.', '-d', 'classes', 'Sample.java'];
      assertBuilt(await run({ argv: [...javac, `-J-XX:DumpLoadedClassList=${CLASS_LIST}`, ...sample] }));
      const dump = ['-Xshare:dump', `-XX:SharedClassListFile=${CLASS_LIST}`, `-XX:SharedArchiveFile=${ARCHIVE}`];
      assertBuilt(await run({ argv: [join(home, 'bin/java'), ...jvmFlags, ...dump] }));
      assertBuilt(await run({ argv: [...javac, ...throughJavac(flagsToLoad(ARCHIVE)), '-version'] }));
    },
  };
}

/**
 * With `-Xshare:on`, a JVM that refuses the archive fails at once. It would otherwise go on slowly, with no archive.
 * JDK 25 would also print which parts of the archive it does not use.
 */
export function flagsToLoad(path: string): string[] {
  return ['-Xshare:on', '-Xlog:disable', `-XX:SharedArchiveFile=${path}`];
}
