/** GitHub refuses a comment of more than 65,536 characters. The rest is left for a bot's own lines. */
export const COMMENT_BYTES = 65_000;

/** The fullest text that fits, from a `render` that shows at most so many of `count` items. Empty if none does. */
export function fitText(maxBytes: number, count: number, render: (most: number) => string): string {
  for (let most = count; ; most = Math.floor(most * 0.7)) {
    const text = render(most);
    if (Buffer.byteLength(text) <= maxBytes) return text;
    if (most === 0) return '';
  }
}
