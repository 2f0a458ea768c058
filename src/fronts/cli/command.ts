import { type Command, Option } from 'commander';
import type * as z from 'zod';
import { argumentSchema, argumentsFor } from '../../operations/arguments.ts';
import { type Operation, WORKSPACE_ARGUMENTS } from '../../operations/operation.ts';
import { flagOf } from './spelling.ts';

type JsonSchema = z.core.JSONSchema.JSONSchema;

/** Gives a command an operation's arguments, and returns a reader for the values that the user typed. */
export function declareArguments(command: Command, operation: Operation): () => Record<string, unknown> {
  const { properties } = argumentSchema(argumentsFor(operation, 'cli'));
  const positional = operation.positional ?? [];
  for (const name of positional) {
    const word = `${name.toUpperCase()}${name === positional.at(-1) ? '...' : ''}`;
    // Optional here, since a flag can give it too; the operation says what is missing.
    command.argument(`[${word}]`, properties[name]?.description);
  }
  const options = Object.entries(properties)
    .filter(([name]) => !WORKSPACE_ARGUMENTS.includes(name))
    .map(([name, schema]) => ({
      name,
      option: optionFor(flagOf(operation, name), schema).hideHelp(positional.includes(name)),
    }));
  for (const { option } of options) command.addOption(option);

  return (): Record<string, unknown> => {
    const input = Object.fromEntries(options.map(({ name, option }) => [name, command.opts()[option.attributeName()]]));
    for (const [index, name] of positional.entries()) {
      const words = [command.processedArgs[index] ?? []].flat();
      if (words.length > 0) input[name] = words.join(' ');
    }
    return input;
  };
}

function optionFor(flag: string, schema: JsonSchema): Option {
  const choices = schema.enum ? ` (${schema.enum.join(', ')})` : '';
  const help = `${schema.description ?? ''}${choices}`;
  if (schema.type === 'boolean') return new Option(schema.default === true ? flag.replace('--', '--no-') : flag, help);
  if (schema.type === 'array') {
    return new Option(`${flag} <values...>`, help).argParser((value: string, earlier: string[] = []): string[] => [
      ...earlier,
      ...value
        .split(',')
        .map((item) => item.trim())
        .filter(Boolean),
    ]);
  }
  if (schema.type === 'object') return new Option(`${flag} <name=value,...>`, help).argParser(withPairs);
  if (schema.type !== 'integer' && schema.type !== 'number') return new Option(`${flag} <value>`, help);
  // A word that is no number stays a word, so that the error can say so.
  return new Option(`${flag} <number>`, help).argParser((value: string): unknown =>
    Number.isNaN(Number(value)) ? value : Number(value),
  );
}

/** Adds `a=1,b=2`, or the same as JSON, to what earlier uses of the flag gave. */
function withPairs(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const pairs = text
    .replace(/[{}"]/g, '')
    .split(',')
    .filter((pair) => pair.trim());
  const entries = pairs.map((pair) => {
    const [name = '', ...value] = pair.split(/[=:]/);
    return [name.trim(), value.join('=').trim()];
  });
  return { ...earlier, ...Object.fromEntries(entries) };
}
