import { messageOf, UserError } from './errors.ts';
import { brief } from './text.ts';

export type JsonObject = Record<string, unknown>;

const DEEPEST = 256;

export function isRecord(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Parses JSON from outside. `what` names it in the error. */
export function parseJson(text: string, what: string): unknown {
  if (isTooDeep(text)) throw new UserError(`${what} is nested deeper than the limit of ${DEEPEST} levels.`);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new UserError(
      `${what} is not valid JSON: ${brief(messageOf(error).replace(/, .*"(\.\.\.)? is not valid JSON$/s, ''), 120)}.`,
    );
  }
}

function isTooDeep(text: string): boolean {
  let depth = 0;
  let inString = false;
  for (let at = 0; at < text.length && depth <= DEEPEST; at++) {
    const character = text[at];
    if (character === '"') inString = !inString;
    else if (inString) at += Number(character === '\\');
    else if (character === '[' || character === '{') depth++;
    else if (character === ']' || character === '}') depth--;
  }
  return depth > DEEPEST;
}
