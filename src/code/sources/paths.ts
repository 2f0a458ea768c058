// Paths within a workspace, which are relative and have `/`.
import { lastPart } from '../../platform/text.ts';

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** Empty at the top of the workspace. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

/** In lower case. A name without one, such as `Dockerfile`, is its own extension. */
export function extensionOf(path: string): string {
  return lastPart(nameOf(path)).toLowerCase();
}

/** The folders that hold a path, the nearest first. The last is the workspace's, which is empty. */
export function foldersAbove(path: string): string[] {
  const folders: string[] = [];
  for (let folder = path; folder !== ''; folders.push(folder)) folder = folderOf(folder);
  return folders;
}

export const inFolder = (folder: string, path: string): string => (folder === '' ? path : `${folder}/${path}`);
