// A sanitizer's report starts with its cause and first frame, and ends with a long memory map and its legend.

/** This matches the first line of a report of AddressSanitizer and its kin, or of UndefinedBehaviorSanitizer. */
const FIRST_LINE = /^(?:==\d+== ?(?:ERROR|WARNING): \w{1,30}Sanitizer: |[^\n:]{1,300}:\d+:\d+: runtime error: )/m;

/** Returns where the first sanitizer's report starts in a program's stderr, or -1. */
export function findSanitizerReport(stderr: string): number {
  return stderr.search(FIRST_LINE);
}
