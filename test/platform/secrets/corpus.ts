import { readFileSync } from 'node:fs';
import { maskExpression } from '../../../src/app/language/masking.ts';
import { packageFile } from '../../../src/platform/paths.ts';
import { MASK, maskText, maskValue } from '../../../src/platform/secrets/index.ts';

export const SECRET = 'Winter2026!x';
export const RANDOM = 'q7Zt4LmX9vB2nR8kW3yHc6Jd1FsP5gTa';
const VALUES = {
  RANDOM,
  HEX: '9f86d081884c7d659a2feaa0c55ad015',
  UUID: '3f2b8c1e-7a4d-4e9b-b6c5-0d1e2f3a4b5c',
};

const underName = (mask) => (line: string) => {
  const [name, value] = line.split(' → ');
  return `${name} → ${mask(name === '-' ? '' : name, value)}`;
};
const MASKERS = {
  text: (text: string) => maskText(text),
  code: (text: string) => maskText(text, 'code'),
  configuration: (text: string) => maskText(text, 'configuration'),
  value: underName(maskValue),
  expression: underName(maskExpression),
};

/**
 * A corpus has one case a line, under a heading that names its maskers. What must be hidden stands in «», where the
 * names of VALUES stand for those, and SECRET for the password. ⏎ is a line break, and
 * `name → value` gives a value its name.
 */
export function readCorpus(file: string, password: string = SECRET) {
  const sections = readFileSync(packageFile('test', 'platform', 'secrets', file), 'utf8').split(/^== /m);
  return sections.slice(1).flatMap((section) => {
    const [heading, ...lines] = section.trimEnd().split('\n');
    return heading.split(', ').flatMap((masker) =>
      lines.map((line) => {
        const marked = line.replaceAll('⏎', '\n');
        const fill = (secret: string) => secret.replace(/SECRET|RANDOM|HEX|UUID/g, (name) => VALUES[name] ?? password);
        const secrets = [...marked.matchAll(/«(.*?)»/g)].map(([, secret]) => fill(secret));
        const text = marked.replace(/«(.*?)»/g, (_, secret) => fill(secret));
        return { masker, mask: MASKERS[masker], text, secrets, expected: marked.replace(/«.*?»/g, MASK) };
      }),
    );
  });
}
