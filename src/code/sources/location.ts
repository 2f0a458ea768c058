import { basename } from 'node:path';
import { fingerprint } from '../../platform/hash.ts';

/** Goes up when what is stored changes its shape. */
const FORMAT = 3;

export function cacheNameOf(root: string): string {
  const key = process.platform === 'win32' ? root.toLowerCase() : root;
  return `${basename(key)
    .replace(/[^\w-]/g, '_')
    .slice(0, 30)}-${fingerprint(key)}-v${FORMAT}`;
}
