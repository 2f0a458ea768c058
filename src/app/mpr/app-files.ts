import { decodeText } from '../../platform/text.ts';
import type { StoredApp } from './unit.ts';

/** The text of a Java or JavaScript file, or why it was not read. The path is from the app's folder, with `/`. */
export type SourceFile = { path: string } & ({ text: string; fault?: never } | { fault: string; text?: never });

/** The files of one app. `model` and `sources` give the same objects again for as long as those have not changed. */
export interface AppFiles {
  model(): StoredApp;
  sources(): SourceFile[];
  /** Changes when any of the files does. It reads no unit and no source. */
  stamp(): string;
}

export const SOURCE_FOLDERS = ['javasource', 'javascriptsource'];
export const MAX_SOURCE_BYTES = 1024 * 1024;
export const UNIT_MISSING = 'its file is missing';
export const SOURCE_TOO_LARGE = 'it is larger than 1 MB';
export const MODULE_PROTECTED = 'it is protected';

/** Generated proxies name every element, and npm packages name none, so neither shows a usage. */
export function isGenerated(path: string): boolean {
  return /(^|\/)node_modules(\/|$)|^javasource\/([^/]+\/proxies|system)(\/|$)/.test(path);
}

export function isSource(path: string): boolean {
  return /^javasource\/.*\.java$|^javascriptsource\/.*\.[cm]?[jt]sx?$/.test(path) && !isGenerated(path);
}

export function sourceFileOf(path: string, bytes: Uint8Array): SourceFile {
  return bytes.length > MAX_SOURCE_BYTES ? { path, fault: SOURCE_TOO_LARGE } : { path, text: decodeText(bytes) };
}
