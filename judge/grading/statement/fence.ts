/** Writes text as a Markdown code block. */
export function fence(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const line = '`'.repeat(longest + 1);
  return `${line}\n${text.trimEnd()}\n${line}\n`;
}
