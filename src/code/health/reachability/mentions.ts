// Files that are named in a text and not imported: in a manifest, a script, a page, a string or a document.
import { extensionOf, folderOf, nameOf } from '../../sources/paths.ts';

const RUN = /[\p{L}\p{N}_@~$*./\\:-]+/gu;
const LONGEST_MENTION = 300;
const CODE_EXTENSION = /\.([cm]?[jt]sx?|py|java|class)$/;
/** A mention may name the build's output, an alias or the way up in place of the file's real folder. */
const ANY_FOLDER = /^(\.{0,2}|[@~$].*|src|dist|build|lib|out|esm|cjs)$/;

/** The runs of a text that are shaped like a path, a qualified name or `module:function`. */
export function mentionsIn(text: string): string[] {
  const mentions = new Set<string>();
  for (const [run] of text.matchAll(RUN)) {
    const isShaped = run.length <= LONGEST_MENTION && /[./\\:][\p{L}_*]/u.test(run) && !run.includes('://');
    if (isShaped) mentions.add(run.replace(/\\+/g, '/').replace(/[.:]$/, ''));
  }
  // A part of a string keeps the whole in memory, and a copy does not.
  return structuredClone([...mentions]);
}

/** A mention may mean a file if one of these is among the file's keys. A key with a dot holds in any project. */
export function keysOfMention(mention: string): string[] {
  const [name = '', member] = mention.split(':');
  if (name.includes('/') || CODE_EXTENSION.test(name)) {
    const folder = nameOf(folderOf(name));
    return [`${ANY_FOLDER.test(folder) ? '' : folder}/${nameOf(name).replace(CODE_EXTENSION, '')}`];
  }
  const parts = name.replace(/\$.*/, '').split('.');
  const pairs = parts.slice(1).map((part, at) => `${parts[at]}.${part}`);
  // `app:create` starts a Python server, and `.MainActivity` is an Android class.
  const isWholeName = member ? parts.length === 1 : parts[0] === '';
  return isWholeName ? [`/${parts.at(-1)}`, ...pairs] : pairs;
}

export function keysOfFile(path: string, project: string): string[] {
  const folder = folderOf(path);
  const stem = nameOf(path).replace(CODE_EXTENSION, '');
  const keysOf = (outer: string, name: string): string[] => {
    const dotted = /^(py|java)$/.test(extensionOf(path)) ? [`${nameOf(outer)}.${name}`] : [];
    return [`/${name}`, `${nameOf(outer)}/${name}`, ...dotted];
  };
  const standsForFolder = /^(index|__init__)$/.test(stem) && folder !== project && !ANY_FOLDER.test(nameOf(folder));
  return standsForFolder
    ? [`${nameOf(folder)}/${stem}`, ...keysOf(folderOf(folder), nameOf(folder))]
    : keysOf(folder, stem);
}
