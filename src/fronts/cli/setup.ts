import { homedir } from 'node:os';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { UserError } from '../../platform/errors.ts';
import { isSameName, suggest } from '../../platform/nearest.ts';
import { packageFile } from '../../platform/paths.ts';
import { brief } from '../../platform/text.ts';
import { CLIENTS, setupFor } from '../setup/clients.ts';

export interface SetupFlags {
  write?: boolean;
  file?: string;
}

export interface SetupResult {
  client: string;
  file: string;
  configuration: object;
  written: boolean;
  leftOut: string[];
}

export function declareSetup(program: Command): Command {
  return program
    .command('setup')
    .description('Print the configuration that connects a client to mxpert.')
    .argument('<CLIENT>', CLIENTS.join(', '))
    .option('--write', "Merge it into the client's file, and keep the rest")
    .option('--file <path>', "Another file than the user's own, such as a project's")
    .addHelpText('after', '\nExample:\n  mxpert setup vscode --write');
}

export async function setUp(
  name: string,
  { write = false, file }: SetupFlags,
  workspaces: string[],
): Promise<SetupResult> {
  const client = CLIENTS.find((known) => isSameName(known, name));
  if (!client) throw new UserError(`There is no client "${brief(name)}". ${suggest(name, CLIENTS)}`);
  const machine = {
    platform: process.platform,
    home: homedir(),
    env: process.env,
    node: process.execPath,
    script: packageFile('dist', 'mxpert.cjs'),
  };
  const setup = { ...setupFor(client, machine, workspaces), ...(file && { file: resolve(file) }) };
  if (write) (await import('../setup/client-file.ts')).writeEntry(setup);
  return {
    client,
    file: setup.file,
    configuration: { [setup.section]: { mxpert: setup.entry } },
    written: write,
    leftOut: setup.leftOut,
  };
}

/** Without --write, stdout holds only the JSON, ready to be pasted or redirected. */
export function setupText({ client, file, configuration, written, leftOut }: SetupResult): string {
  if (leftOut.length > 0)
    process.stderr.write(
      `Left out, as they hold secrets: ${leftOut.join(', ')}. Add them to the entry's "env" by hand.\n`,
    );
  if (written) return `Added mxpert to ${file}. Restart ${client} to use it.`;
  process.stderr.write(`Put this in ${file}, or add --write:\n`);
  return JSON.stringify(configuration, null, 2);
}
