/** Bytes that are named by their hash, and read in chunks so that their size costs no memory. */
export interface Content {
  /** SHA-256, in hex. */
  readonly hash: string;
  readonly sizeBytes: number;
  /** A chunk is valid only until the next one is asked for. */
  chunks(): Iterable<Buffer>;
  /** Frees the temporary file behind it, if there is one. It cannot be read afterwards. */
  discard(): void;
  /** In JSON a content is only its hash and size, so that jobs can be serialised. */
  toJSON(): ContentName;
}

export interface ContentName {
  readonly hash: string;
  readonly sizeBytes: number;
}
