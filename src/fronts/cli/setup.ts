import type { Command } from 'commander';
import { reportFailure } from '../../platform/log.ts';
import { CLIENTS } from '../setup/clients.ts';
import type { SetupFlags } from '../setup/report.ts';
import { print } from './print.ts';

export function declareSetup(program: Command): Command {
  return program
    .command('setup')
    .description('Print the configuration that connects a client to mxpert.')
    .argument('<CLIENT>', [...CLIENTS, 'maia'].join(', '))
    .option('--write', "Merge it into the client's file, keep the rest, and check that the server answers")
    .option('--file <path>', "Another file than the user's own, such as a project's")
    .option('--skill', 'With --write, also install the skill that says which tool serves which job')
    .addHelpText('after', '\nExample:\n  mxpert setup vscode --write --skill');
}

export async function runSetup(
  client: string,
  flags: SetupFlags,
  workspaces: string[],
  json: boolean = false,
): Promise<void> {
  const { result, text, hints } = await (await import('../setup/set-up.ts')).setUp(client, flags, workspaces);
  const { trial } = result;
  if (json) await print(JSON.stringify(result, null, 2));
  else {
    if (hints.length > 0) await print(hints.join('\n'), process.stderr);
    await print(text);
    if (trial?.answered) await print(`In a trial start the server answered, with ${trial.tools} tools.`);
  }
  if (!trial || trial.answered) return;
  reportFailure(`In a trial start the server did not answer. ${trial.error}`);
  process.exitCode = 2;
}
