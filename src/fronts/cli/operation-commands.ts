import type { Command } from 'commander';
import { parseInput } from '../../operations/arguments.ts';
import type { Parts } from '../../operations/context.ts';
import { operations } from '../../operations/index.ts';
import { invoke } from '../../operations/invoke.ts';
import { replyText } from '../../operations/notices.ts';
import type { Operation } from '../../operations/operation.ts';
import type { Job } from '../../platform/job.ts';
import { reportFailure } from '../../platform/log.ts';
import { declareArguments } from './command.ts';
import { print } from './print.ts';
import { ProgressBar } from './progress-bar.ts';
import { spellArgument, terminalView } from './spelling.ts';

/** A command for each operation. */
export function declareOperations(program: Command, parts: () => Parts): void {
  for (const operation of operations) {
    const command = program
      .command(operation.command)
      .summary(operation.description.split(/(?<=\.) /)[0] ?? '')
      .description(operation.description)
      .addHelpText('after', `\nExample:\n  mxpert ${operation.example}`);
    const readArguments = declareArguments(command, operation);
    command.action(() => execute(operation, readArguments(), parts(), program.opts()));
  }
}

async function execute(
  operation: Operation,
  given: Record<string, unknown>,
  parts: Parts,
  { json }: { json?: boolean },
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
      withoutControls(replyText(operation, result, input, terminalView)),
      process.exitCode === 2 ? process.stderr : process.stdout,
    );
  const failure = operation.failure?.(result);
  if (failure) {
    reportFailure(failure);
    process.exitCode = 2;
  }
}

/** Harvested text must not be able to drive the terminal. */
function withoutControls(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '\uFFFD');
}
