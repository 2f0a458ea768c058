// The handbook's opening as data, so that the explorer and the Markdown pages say the same.

export interface Section {
  id: string;
  title: string;
  blocks: Block[];
}

export type Block = Paragraph | Table;

export interface Paragraph {
  kind: 'paragraph';
  text: Inline[];
}

export interface Table {
  kind: 'table';
  title?: string;
  columns: string[];
  /** Of cells. */
  rows: Inline[][][];
}

/** All of it is plain text, never markup. */
export type Inline = string | { code: string } | ElementLink;

export interface ElementLink {
  /** The qualified name of an element that the app has. */
  name: string;
  kind: string;
  /** Shown in place of the name. */
  text?: string;
}
