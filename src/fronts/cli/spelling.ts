import { operations } from '../../operations/index.ts';
import { type Operation, WORKSPACE_ARGUMENTS } from '../../operations/operation.ts';
import type { View } from '../../operations/reply.ts';

/** `mendix_version` is `--mendix-version`, `dryRun` is `--dry-run`. */
export function flagOf(operation: Operation | undefined, argument: string): string {
  if (WORKSPACE_ARGUMENTS.includes(argument)) return '--workspace';
  return operation?.flags?.[argument] ?? `--${argument.replace(/_|(?=[A-Z])/g, '-').toLowerCase()}`;
}

export function spellArgument(operation: Operation, argument: string): string {
  return operation.positional?.includes(argument) ? argument.toUpperCase() : flagOf(operation, argument);
}

export const terminalView: View = {
  budget: Number.POSITIVE_INFINITY,
  call(command: string, input: Record<string, unknown> = {}): string {
    const operation = operations.find((other) => other.command === command);
    const words = Object.entries(input).flatMap(([name, value]) => {
      if (value === undefined || value === false) return [];
      if (value === true) return [flagOf(operation, name)];
      const word = /^[\w./:-]+$/.test(String(value)) ? String(value) : JSON.stringify(value);
      return operation?.positional?.includes(name) ? [word] : [flagOf(operation, name), word];
    });
    return `\`${['mxpert', command, ...words].join(' ')}\``;
  },
};
