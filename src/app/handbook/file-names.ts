const LONGEST = 60;

/**
 * A file name for any text, without an extension, that is valid on Windows and in a URL. Its hash keeps apart names
 * that differ only in case, or in what was left out. Nothing is imported, so a browser can use this.
 */
export function fileNameOf(name: string): string {
  return `${name.slice(0, LONGEST).replace(/\W/g, '-').replace(/^-|^$/, '_')}-${hashOf(name)}`;
}

/** Whether a name can be a file's as it is. Windows reserves the names of devices. */
export function isPlainFileName(name: string): boolean {
  return name.length <= LONGEST && /^\w+$/.test(name) && !/^(con|prn|aux|nul|com\d|lpt\d)$/i.test(name);
}

/** FNV-1a. */
function hashOf(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(36);
}
