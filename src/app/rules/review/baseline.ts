import { readFileSync } from 'node:fs';
import * as z from 'zod';
import { codeOf, UserError } from '../../../platform/errors.ts';
import { lineOfValue, parseJson } from '../../../platform/json.ts';
import { compareText, decodeText } from '../../../platform/text.ts';
import type { ReviewFinding } from './rule.ts';

const FORMAT = 1;
const schema = z.object({
  format: z.literal(FORMAT),
  findings: z.array(
    z.object({
      fingerprint: z
        .string()
        .trim()
        .toLowerCase()
        .regex(/^[\da-f]{20}$/),
    }),
  ),
});

/** One finding to a line and in a fixed order, so that a change to the file reads well in version control. */
export function baselineText(findings: ReviewFinding[]): string {
  const lines = findings
    .map(
      ({ element, rule, location, fingerprint }) => `    ${JSON.stringify({ element, rule, location, fingerprint })}`,
    )
    .sort(compareText);
  return `{\n  "format": ${FORMAT},\n  "findings": [\n${lines.join(',\n')}\n  ]\n}`;
}

/** The fingerprints of the accepted findings. No error advises writing the file anew, which would accept every finding. */
export function readBaseline(path: string): Set<string> {
  const what = `The baseline ${path}`;
  const text = decodeText(readBytes(path, what));
  const parsed = schema.safeParse(parseJson(text, what));
  if (parsed.success) return new Set(parsed.data.findings.map(({ fingerprint }) => fingerprint));
  const place = parsed.error.issues[0]?.path.filter((key) => typeof key !== 'symbol') ?? [];
  const fault =
    place.length > 1
      ? `has a finding without a valid fingerprint on line ${lineOfValue(text, place.slice(0, 2))}`
      : `is not a baseline of format ${FORMAT}`;
  throw new UserError(`${what} ${fault}. Correct it, or restore it from version control.`);
}

function readBytes(path: string, what: string): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    const code = codeOf(error);
    const fault = code === 'ENOENT' ? 'does not exist' : `cannot be read (${code})`;
    throw new UserError(`${what} ${fault}. Check the path, which starts from the current folder.`);
  }
}
