import * as z from 'zod';
import { UserError } from '../platform/errors.ts';
import { suggest } from '../platform/nearest.ts';
import { brief, grouped } from '../platform/text.ts';
import type { Input, Operation } from './operation.ts';

/** A string that the JSON Schema need not spell out the limits of. */
export const upTo = (most: number): z.ZodString =>
  z.string().refine((text) => text.length <= most, `Give at most ${grouped(most)} characters.`);

type Caller = 'cli' | 'tool' | 'rest';

/** The arguments that one kind of caller may give. */
export function argumentsFor({ input, cliOnly = [], restOnly = [] }: Operation, caller: Caller): z.ZodRawShape {
  const hidden = [...(caller === 'cli' ? [] : cliOnly), ...(caller === 'rest' ? [] : restOnly)];
  return Object.fromEntries(Object.entries(input).filter(([name]) => !hidden.includes(name)));
}

/** As `parseInput`, for a caller other than the CLI. An argument that it may not give gets its default. */
export function parseRemoteInput(
  operation: Operation,
  given: Record<string, unknown>,
  caller: 'tool' | 'rest',
): Input<z.ZodRawShape> {
  const names = Object.keys(argumentsFor(operation, caller));
  const unknown = Object.keys(given).find((name) => !names.includes(name));
  if (unknown === undefined) return parseInput(operation.input, given, (name) => name);
  throw new UserError(
    `There is no argument "${brief(unknown)}". ${names.length > 0 ? suggest(unknown, names) : 'It takes none.'}`,
  );
}

/** Checks a caller's arguments, and names each one at fault the way that caller spells it. */
export function parseInput<Shape extends z.ZodRawShape>(
  shape: Shape,
  given: Record<string, unknown>,
  spell: (name: string) => string,
): Input<Shape> {
  // Assistants often send null for an argument that they mean to leave out.
  const present = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null));
  const parsed = z.object(shape).safeParse(present);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.slice(0, 5).map(({ path, message }) => {
    const name = String(path[0]);
    return present[name] === undefined ? `${spell(name)} is required.` : `${spell(name)}: ${message}`;
  });
  throw new UserError(faults.join('\n'));
}

/** The JSON Schema of a set of arguments, as a caller writes them. */
export function argumentSchema(
  shape: z.ZodRawShape,
  alsoRequired: string[] = [],
): {
  properties: Record<string, z.core.JSONSchema.JSONSchema>;
  required: string[];
} {
  const { properties = {}, required = [] } = z.toJSONSchema(z.object(shape), { io: 'input' });
  const described = Object.entries(properties).map(([name, schema]) => [
    name,
    typeof schema === 'object' ? schema : {},
  ]);
  return { properties: Object.fromEntries(described), required: [...required, ...alsoRequired] };
}
