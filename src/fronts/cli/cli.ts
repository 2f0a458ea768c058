import { existsSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import type { CreateParts, Parts } from '../../operations/context.ts';
import { operations } from '../../operations/index.ts';
import { invoke } from '../../operations/invoke.ts';
import { type Operation, parseInput } from '../../operations/operation.ts';
import { UserError } from '../../platform/errors.ts';
import type { Job } from '../../platform/job.ts';
import { reportFailure } from '../../platform/log.ts';
import { suggest } from '../../platform/nearest.ts';
import { meaningsOfPath } from '../../platform/paths.ts';
import { brief } from '../../platform/text.ts';
import { VERSION } from '../../platform/version.ts';
import { describeFailure } from '../failure.ts';
import { declareArguments } from './command.ts';
import { ProgressBar } from './progress-bar.ts';
import { declareServe, type ServeFlags, serve } from './serve.ts';
import { declareSetup, type SetupFlags, setUp, setupText } from './setup.ts';
import { spellArgument, terminalView } from './spelling.ts';

interface GlobalFlags {
  json?: boolean;
  workspace?: string[];
}

/** Runs a command line to its end and returns the exit status. */
export async function runCli(args: string[], createParts: CreateParts): Promise<number> {
  try {
    await buildProgram(createParts).parseAsync(args, { from: 'user' });
    return Number(process.exitCode ?? 0);
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return 0;
    const message = error instanceof CommanderError ? usageFailure(error) : describeFailure(error);
    if (args.includes('--json')) await print(JSON.stringify({ error: message }));
    reportFailure(message);
    return 2;
  }
}

function usageFailure({ message }: CommanderError): string {
  return `${message.replace(/^error: (.)/, (_, first: string) => first.toUpperCase())}\nAdd --help to see the usage.`;
}

function buildProgram(createParts: CreateParts): Command {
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
    createParts({
      workspaces: resolveWorkspaces(flags().workspace ?? (http ? [] : ['.'])),
      isWorkspaceAssumed: !flags().workspace,
      serving,
    });

  for (const operation of operations) {
    const command = program
      .command(operation.command)
      .summary(operation.description.split(/(?<=\.) /)[0] ?? '')
      .description(operation.description)
      .addHelpText('after', `\nExample:\n  mxpert ${operation.example}`);
    const readArguments = declareArguments(command, operation);
    command.action(() => execute(operation, readArguments(), parts(false), flags()));
  }
  declareServe(program).action((given: ServeFlags) => serve(given, parts(true, given)));
  declareSetup(program).action(async (client: string, given: SetupFlags): Promise<void> => {
    const result = await setUp(client, given, resolveWorkspaces(flags().workspace ?? []));
    await print(flags().json ? JSON.stringify(result, null, 2) : setupText(result));
  });

  return program.allowExcessArguments().action(async (): Promise<void> => {
    const [unknown] = program.args;
    const commands = program.commands.map((command) => command.name());
    if (unknown !== undefined)
      throw new UserError(`There is no command "${brief(unknown)}". ${suggest(unknown, commands)}`);
    if (process.stdin.isTTY) program.outputHelp();
    else await serve({}, parts(true));
  });
}

function resolveWorkspaces(named: string[]): string[] {
  return named.map((given) => {
    const path = meaningsOfPath(given, '.').find(existsSync);
    if (path === undefined)
      throw new UserError(`The workspace ${given} does not exist. Name a folder or an .mpr file.`);
    return path;
  });
}

async function execute(
  operation: Operation,
  given: Record<string, unknown>,
  parts: Parts,
  { json }: GlobalFlags,
): Promise<void> {
  const input = parseInput(operation.input, given, (name) => spellArgument(operation, name));
  const follow = <Result>(job: Job<Result>): Promise<Result | undefined> => {
    const bar = new ProgressBar();
    return job.follow((progress) => bar.show(progress)).finally(() => bar.clear());
  };
  const result = await invoke(operation, input, { ...parts, access: 'owner', follow });
  process.exitCode = operation.exitStatus?.(result);
  if (json) await print(JSON.stringify(result, null, 2));
  else
    await print(
      withoutControls(operation.render(result, input, terminalView)),
      process.exitCode === 2 ? process.stderr : process.stdout,
    );
}

/** Harvested text must not be able to drive the terminal. */
function withoutControls(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '\uFFFD');
}

/** Resolves once the text has left, since the process exits right after. */
function print(text: string, stream: NodeJS.WriteStream = process.stdout): Promise<void> {
  return new Promise((resolve) => stream.write(`${text}\n`, () => resolve()));
}
