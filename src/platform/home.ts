import { chmodSync, existsSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { messageOf } from './errors.ts';
import { log } from './log.ts';
import { isInside } from './paths.ts';

const OWNER_ONLY = 0o700;
const FOR_OTHERS = 0o077;
/** Marks a folder that all users share, such as /tmp. */
const STICKY = 0o1000;

/** Version 0.1.0 kept unmasked text in these. */
const UNMASKED_CODE_INDEX = /-v2$/;
const UNMASKED_KNOWLEDGE_INDEX = /^knowledge-1\.db/;

/** Makes the home folder private to its user, and clears it of caches that may hold secrets. Never fails. */
export function prepareHome(home: string): void {
  try {
    makePrivate(home);
  } catch (error) {
    // A read-only or mounted folder. Whatever needs to write there says so itself.
    log('debug', `${home} was not made private: ${messageOf(error)}`);
  }
  try {
    removeUnmaskedCaches(join(home, 'cache'));
  } catch (error) {
    log('warn', `An old cache that may hold secrets was not deleted; the next start tries again. ${messageOf(error)}`);
  }
}

/** On Windows the folder has the rights of the user's profile, which is private already. */
function makePrivate(home: string): void {
  mkdirSync(home, { recursive: true, mode: OWNER_ONLY });
  const { mode } = statSync(home);
  const servesOthers = (mode & STICKY) !== 0 || isInside(homedir(), home);
  if (process.platform !== 'win32' && (mode & FOR_OTHERS) !== 0 && !servesOthers) chmodSync(home, mode & OWNER_ONLY);
}

function removeUnmaskedCaches(cache: string): void {
  const paths = [
    ...entriesOf(join(cache, 'code'), UNMASKED_CODE_INDEX),
    ...[cache, ...entriesOf(cache, /^team-/)].flatMap((folder) => entriesOf(folder, UNMASKED_KNOWLEDGE_INDEX)),
  ];
  for (const path of paths) rmSync(path, { recursive: true, force: true });
}

function entriesOf(folder: string, pattern: RegExp): string[] {
  const names = existsSync(folder) && statSync(folder).isDirectory() ? readdirSync(folder) : [];
  return names.filter((name) => pattern.test(name)).map((name) => join(folder, name));
}
