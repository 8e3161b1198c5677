/** A file's text, which scripts/embed.mjs puts into the bundle. */
declare module '*?text' {
  const text: string;
  export default text;
}
