/** A script or style sheet, bundled for the browser by scripts/embed.mjs. */
declare module '*?embed' {
  const text: string;
  export default text;
}

declare module '*?embed-on-use' {
  export default function read(): string;
}
