import { Command, CommanderError } from 'commander';
import type { CreateParts, Parts } from '../../operations/context.ts';
import { UserError } from '../../platform/errors.ts';
import { reportFailure } from '../../platform/log.ts';
import { suggest } from '../../platform/nearest.ts';
import { brief } from '../../platform/text.ts';
import { VERSION } from '../../platform/version.ts';
import { describeFailure } from '../failure.ts';
import type { SetupFlags } from '../setup/report.ts';
import { declareExplore, type ExploreFlags, explore } from './explore.ts';
import { print } from './print.ts';
import { declareServe, type ServeFlags, serve } from './serve.ts';
import { declareSetup, runSetup } from './setup.ts';
import { existingWorkspaces, workspaceOptions } from './workspace-flag.ts';

interface GlobalFlags {
  json?: boolean;
  workspace?: string[];
}

/** Runs a command line to its end and returns the exit status. */
export async function runCli(args: string[], createParts: CreateParts): Promise<number> {
  try {
    // A client drops a variable that stands for nothing, which leaves the flag without its value.
    const complete = args.at(-1) === '--workspace' && isServer([...args, '']) ? [...args, ''] : args;
    await (await buildProgram(complete, createParts)).parseAsync(complete, { from: 'user' });
    return Number(process.exitCode ?? 0);
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return 0;
    const message = error instanceof CommanderError ? usageFailure(error) : describeFailure(error);
    if (args.includes('--json')) await print(JSON.stringify({ error: message }));
    reportFailure(message);
    return 2;
  }
}

function usageFailure({ message, code }: CommanderError): string {
  const hint = code === 'commander.unknownOption' ? ' Put -- before a text that starts with a dash.' : '';
  return `${message.replace(/^error: (.)/, (_, first: string) => first.toUpperCase())}\nAdd --help to see the usage.${hint}`;
}

/** A server skips loading the operations, so that its handshake is quick. */
function isServer([first, ...rest]: string[]): boolean {
  const hasNoCommand = first === undefined || (first === '--workspace' && rest.length === 1);
  return first === 'serve' || (hasNoCommand && !process.stdin.isTTY);
}

async function buildProgram(args: string[], createParts: CreateParts): Promise<Command> {
  const program = new Command('mxpert')
    .description('Mendix knowledge, app analysis and code search, for AI assistants and for you.')
    .version(VERSION)
    .option('--json', 'Print the whole result as one JSON value')
    .option(
      '--workspace <path>',
      'A folder or an .mpr file; default: the current folder',
      (path: string, earlier: string[] = []): string[] => [...earlier, path],
    )
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: (): void => {} })
    .helpCommand(true)
    .exitOverride();
  const flags = (): GlobalFlags => program.opts();
  const parts = (serving: boolean, { http }: ServeFlags = {}): Parts =>
    createParts({ ...workspaceOptions(flags().workspace, { serving, http }), serving });

  if (!isServer(args)) (await import('./operation-commands.ts')).declareOperations(program, () => parts(false));
  declareServe(program).action((given: ServeFlags) => serve(given, parts(true, given)));
  declareSetup(program).action((client: string, given: SetupFlags) =>
    runSetup(client, given, existingWorkspaces(flags().workspace ?? []), flags().json),
  );
  declareExplore(program).action((given: ExploreFlags) => explore({ ...given, json: flags().json }, parts(true)));

  return program.allowExcessArguments().action(async (): Promise<void> => {
    const [unknown] = program.args;
    const commands = program.commands.map((command) => command.name());
    if (unknown !== undefined)
      throw new UserError(`There is no command "${brief(unknown)}". ${suggest(unknown, commands)}`);
    if (process.stdin.isTTY) program.outputHelp();
    else await serve({}, parts(true));
  });
}
