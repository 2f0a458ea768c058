import { readFileSync } from 'node:fs';
import * as z from 'zod';
import { codeOf, UserError } from '../../../platform/errors.ts';
import { decodeText } from '../../../platform/text.ts';
import { compareText } from '../../model/elements.ts';
import type { Finding } from './review.ts';

const FORMAT = 1;
const schema = z.object({ format: z.literal(FORMAT), findings: z.array(z.object({ fingerprint: z.string() })) });

/** One finding to a line and in a fixed order, so that a change to the file reads well in version control. */
export function baselineText(findings: Finding[]): string {
  const lines = findings
    .map(
      ({ element, rule, location, fingerprint }) => `    ${JSON.stringify({ element, rule, location, fingerprint })}`,
    )
    .sort(compareText);
  return `{\n  "format": ${FORMAT},\n  "findings": [\n${lines.join(',\n')}\n  ]\n}`;
}

/** The fingerprints of the accepted findings. */
export function readBaseline(path: string): Set<string> {
  try {
    const { findings } = schema.parse(JSON.parse(decodeText(readFileSync(path))));
    return new Set(findings.map(({ fingerprint }) => fingerprint));
  } catch (error) {
    // The parser's own message would quote the file, which may be any file.
    const code = codeOf(error);
    const fault = code ? `cannot be read (${code})` : `is not a baseline of format ${FORMAT}`;
    throw new UserError(
      `The baseline ${path} ${code === 'ENOENT' ? 'does not exist' : fault}. Write it with \`mxpert review --write-baseline FILE\`.`,
    );
  }
}
