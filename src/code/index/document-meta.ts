import { folderOf, nameOf } from '../sources/paths.ts';
import type { Role } from './roles.ts';

/** What is known of an indexed file or element without reading its chunks. */
export interface DocumentMeta {
  /** For an element, that of its `.mpr` file. */
  path: string;
  language: string;
  role: Role;
  /** `uses` has the qualified names of the elements that it refers to. */
  element?: { name: string; kind: string; fromMarketplace: boolean; uses: string[] };
  /** On the document of an `.mpr` file, which has no chunks: its Marketplace modules, in lower case. */
  marketplace?: string[];
}

/** A file that stands for its folder is known by the folder's name. */
export function titleOf({ path, element }: DocumentMeta): string {
  if (element) return element.name.slice(element.name.indexOf('.') + 1);
  const stem = nameOf(path).replace(/(?<=.)\.[^.]*$/, '');
  return /^(index|__init__|mod|init)$/.test(stem) ? nameOf(folderOf(path)) || stem : stem;
}
