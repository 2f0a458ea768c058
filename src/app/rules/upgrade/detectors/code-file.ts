export interface Edit {
  start: number;
  end: number;
  text: string;
}

/** A file in which what must not match is blanked, and calls have one spelling. `text` and `code` share their offsets. */
export interface CodeFile {
  path: string;
  /** As it is on disk. */
  whole: string;
  /** Without comments, and without what Studio Pro generates anew. */
  text: string;
  /** Also without strings. */
  code: string;
  /** What each pass over the spelling changed. */
  edits?: Edit[][];
}
