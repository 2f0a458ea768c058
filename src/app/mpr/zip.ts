import { type UnzipFileInfo, unzipSync } from 'fflate';

export class ZipTooLarge extends Error {}

export interface Unzipped {
  /** Of all entries, with `/`. */
  paths: string[];
  /** The wanted entries, by path. */
  files: Map<string, Uint8Array>;
}

const slashed = (name: string): string => name.replaceAll('\\', '/');

/** An entry is never unpacked past the size that it declares, so the limit holds for a zip that lies too. */
export function unzipWithin(bytes: Uint8Array, isWanted: (path: string) => boolean, maxMb: number): Unzipped {
  const paths: string[] = [];
  let unpacked = 0;
  const filter = ({ name, size, originalSize }: UnzipFileInfo): boolean => {
    paths.push(slashed(name));
    // A damaged count of entries would otherwise be followed into the billions.
    if (paths.length > bytes.length) throw new Error('its list of entries is damaged');
    if (!isWanted(slashed(name))) return false;
    unpacked += Math.max(size, originalSize);
    if (unpacked > maxMb * 1024 * 1024) throw new ZipTooLarge(`it unpacks to more than ${maxMb} MB`);
    return true;
  };
  const entries = Object.entries(unzipSync(bytes, { filter }));
  return { paths, files: new Map(entries.map(([name, entry]) => [slashed(name), entry])) };
}
