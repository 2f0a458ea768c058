import type { App } from '../../model/app.ts';
import type { DataType } from '../../model/values.ts';

/** What the wording of one element needs, and what it tells of itself. */
export interface Wording {
  app: App;
  /** Whether to show the classes, styles and design properties of widgets. */
  styling?: boolean;
  /** Whether to sort what is stored in no meaningful order, so that two saves of one flow read the same. */
  canonicalOrder?: boolean;
  /** Every activity and widget that was worded, and whether it had no wording of its own; a document only if it had none. */
  worded: {
    sort: 'activity' | 'step' | 'widget' | 'document';
    id?: string;
    generic: boolean;
    /** Of a flow's step: its line among those that the flow's wording returns, counted from 1. */
    line?: number;
    /** Of a workflow's activity: how its line starts. */
    heading?: string;
  }[];
}

/** A phrase that may be left out. */
export type Optional = string | false | undefined;

export const indent = (lines: string[]): string[] => lines.map((line) => `  ${line}`);
export const present = (phrases: Optional[]): string[] => phrases.filter((phrase): phrase is string => Boolean(phrase));
export const words = (...phrases: Optional[]): string => present(phrases).join(' ');
export const commas = (...phrases: Optional[]): string => present(phrases).join(', ');
export const after = (lead: string, value: Optional): string => (value ? `${lead} ${value}` : '');
export const bracketed = (phrase: string): string => (phrase ? `(${phrase})` : '');

/** A heading with its lines below it, or nothing if there are none. */
export function section(heading: string, lines: string[]): string[] {
  return lines.length > 0 ? [heading, ...indent(lines)] : [];
}

export function linesOf(text: string): string[] {
  return text
    .split(/\r\n?|\n/)
    .map((line) => line.trimEnd())
    .filter(Boolean);
}

export function comment(text: string): string[] {
  return linesOf(text).map((line) => `// ${line.trim()}`);
}

/** As a Mendix string literal, on one line. */
export function quoted(text: string): string {
  return text ? `'${text.replaceAll("'", "''").replace(/\r\n?|\n/g, '\\n')}'` : '';
}

export function typeName(type: DataType | undefined): string {
  return type ? words(type.isList && 'List of', type.name) : '';
}
