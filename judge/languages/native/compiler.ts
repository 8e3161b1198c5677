export interface Compiler {
  /** The compiler's path and its flags. */
  readonly argv: readonly string[];
  /** The language's name for the `-x` option. */
  readonly language: string;
  readonly extensions: readonly string[];
  /** Further flags, which are tried in turn when the source does not compile. */
  readonly retries: readonly (readonly string[])[];
  /** The flags are those of a retry. */
  readonly isRetry?: boolean;
  /** The flags that follow the sources. */
  readonly linking: readonly string[];
  /** The folders of the toolchain's headers. They are set only if `<bits/stdc++.h>` may be precompiled. */
  readonly precompiledFrom?: readonly string[];
  /** It is gcc, and no variable of the user's can change what it reads. */
  readonly isPlainGcc: boolean;
  /** The flags that make a lone testlib program quicker to build. */
  readonly quickFlags: readonly string[];
  /** The further flags with which a program that calls `exit` can be checked for leaks. */
  readonly leakCheckAtExit?: readonly string[];
  /** A wrapper may hide which compiler it runs. Then neither of these is true. */
  readonly isGcc: boolean;
  readonly isClang: boolean;
  /** It makes Linux programs, which the files in runtime/ are written for. */
  readonly isElf: boolean;
}
