import { mkdirSync, writeFileSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { NO_MESSAGE } from '../../messages/message.ts';
import { ask } from '../probe.ts';

/** This subfolder of a build is searched last, so a toolchain's own `<bits/stdc++.h>` wins. */
export const STAND_IN_FOLDER = '.include';

const STANDARD_HEADERS = `
  cassert cctype cerrno cfenv cfloat cinttypes climits clocale cmath csetjmp csignal cstdarg cstddef cstdint cstdio
  cstdlib cstring ctime cwchar cwctype algorithm array atomic bitset chrono codecvt complex condition_variable deque
  exception forward_list fstream functional future initializer_list iomanip ios iosfwd iostream istream iterator limits
  list locale map memory mutex new numeric ostream queue random ratio regex set sstream stack stdexcept streambuf string
  system_error thread tuple type_traits typeindex typeinfo unordered_map unordered_set utility valarray vector
  shared_mutex any charconv filesystem optional string_view variant bit compare concepts numbers ranges span version`;

/** A build does not get these variables, so they are also unset when the compiler is asked for its folders. */
const USER_SEARCH_PATHS = { CPATH: undefined, C_INCLUDE_PATH: undefined, CPLUS_INCLUDE_PATH: undefined };

/** Lists the folders in which a compiler looks for headers under these flags, such as those of Apple's SDK. */
export async function findHeaderFolders(
  compiler: readonly string[],
  language: string,
  env?: NodeJS.ProcessEnv,
): Promise<string[]> {
  const argv = [...compiler, '-E', '-v', '-x', language, '/dev/null'];
  // Flags that the compiler refuses are reported by the first build, in the compiler's own words.
  const answer = await ask(argv, NO_MESSAGE, { ...USER_SEARCH_PATHS, ...env }).catch(() => undefined);
  const list = /search starts here:\n(.*)^End of search list/ms.exec(answer?.all ?? '')?.[1] ?? '';
  return list
    .split('\n')
    .map((line) => line.trim().replace(' (framework directory)', ''))
    .filter(isAbsolute);
}

/** Writes a substitute for `<bits/stdc++.h>`, which many solutions include and only gcc's library has. */
export function writeStandIns(folder: string): void {
  const bits = join(folder, STAND_IN_FOLDER, 'bits');
  const includes = STANDARD_HEADERS.trim()
    .split(/\s+/)
    .map((name) => `#if __has_include(<${name}>)\n#include <${name}>\n#endif\n`);
  mkdirSync(bits, { recursive: true });
  writeFileSync(join(bits, 'stdc++.h'), includes.join(''));
}
