import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { messageOf, UserError } from '../../platform/errors.ts';
import { decodeTextStrictly } from '../../platform/text.ts';
import type { ClientSetup } from './clients.ts';
import { BadSettings, type Merged, withEntry } from './formats.ts';

/** Replaces the file in one step, so that a failure leaves the old one whole. */
export function writeEntry(setup: ClientSetup): Merged {
  const exists = existsSync(setup.file);
  const path = exists ? realpathSync(setup.file) : setup.file;
  if (exists && statSync(path).isDirectory())
    throw new UserError(`${setup.file} is a folder. Name the client's file, such as .vscode/mcp.json.`);
  const staging = `${path}.${process.pid}.tmp`;
  try {
    const bytes = exists ? readFileSync(path) : Buffer.alloc(0);
    const merged = withEntry(decodeTextStrictly(bytes, setup.file), setup);
    const { text } = merged;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(staging, bytes.includes('\r') ? text.replaceAll('\n', '\r\n') : text, {
      mode: exists ? statSync(path).mode : 0o600,
    });
    renameSync(staging, path);
    return merged;
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(
      error instanceof BadSettings
        ? `${setup.file} was left as it is: ${error.message}. Mend it, or paste in what \`mxpert setup\` prints without --write.`
        : `${path} cannot be written: ${messageOf(error)}. Close the client and try again.`,
    );
  } finally {
    if (existsSync(staging)) rmSync(staging);
  }
}

/** Returns false, and leaves the file, when another text is there: the user may have edited it. */
export function copySkill(from: string, to: string): boolean {
  try {
    if (existsSync(to)) return readFileSync(to).equals(readFileSync(from));
    mkdirSync(dirname(to), { recursive: true });
    copyFileSync(from, to);
    return true;
  } catch (error) {
    throw new UserError(`The server was added, but its skill cannot be written to ${to}: ${messageOf(error)}.`);
  }
}
