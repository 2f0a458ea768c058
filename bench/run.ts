// What one run of a suite was asked for, and where it may write.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';

/** The flags of all suites, since one command may run several. */
export const { values: flags } = parseArgs({
  options: {
    app: { type: 'string', multiple: true, default: [] },
    apps: { type: 'string' },
    clones: { type: 'string' },
    files: { type: 'string' },
    fit: { type: 'boolean' },
    list: { type: 'boolean' },
    misses: { type: 'boolean' },
    once: { type: 'string' },
    only: { type: 'string' },
    quick: { type: 'boolean' },
    released: { type: 'string' },
    swap: { type: 'boolean' },
  },
});

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'mxpert-bench-')));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

export const scratchFolder = (): string => mkdtempSync(join(scratch, 'f-'));
