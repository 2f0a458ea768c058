import { FAILSAFE_SCHEMA, load } from 'js-yaml';
import * as z from 'zod';
import { readSimpleYaml } from './simple-yaml.ts';

export interface SplitFile {
  /** Every scalar is a string, so that a title of 9.10 stays what it is. */
  fields: Record<string, unknown>;
  body: string;
  /** The YAML did not parse, and only its plain `key: value` lines were read. */
  broken: boolean;
}

const FENCED = /^\s*(---|\+\+\+)[ \t]*\n((?:.*\n)*?)(?:\1|\.\.\.)[ \t]*(?:\n|$)/;
const UNCLOSED = /^\s*---[ \t]*\n((?:[\w-]+:.*\n|[ \t]+\S.*\n|#\S.*\n)+)/;
const LONGEST = 50_000;
const mapping = z.record(z.string(), z.unknown());

export function splitFrontMatter(text: string): SplitFile {
  const head = text.slice(0, LONGEST);
  const [fenced, marks, block = ''] = head.match(FENCED) ?? [];
  // Prose between two rules is no front matter.
  if (fenced !== undefined && (block.trim() === '' || /^(#.*\n|\s*\n)*[ \t]*["']?[\w-]+["']?\s*[:=]/.test(block))) {
    const fields = marks === '---' ? parseYaml(block) : plainLines(block);
    return { fields: fields ?? plainLines(block), body: text.slice(fenced.length), broken: fields === undefined };
  }
  const [unclosed, lines = ''] = head.match(UNCLOSED) ?? [];
  if (unclosed === undefined) return { fields: {}, body: text, broken: false };
  return { fields: plainLines(lines), body: text.slice(unclosed.length), broken: true };
}

function parseYaml(block: string): Record<string, unknown> | undefined {
  if (/^(#.*\n|\s*\n)*$/.test(block)) return {};
  try {
    // `json` lets a key repeat, as Hugo does.
    return readSimpleYaml(block) ?? mapping.parse(load(block, { schema: FAILSAFE_SCHEMA, json: true }));
  } catch {
    return undefined;
  }
}

function plainLines(block: string): Record<string, unknown> {
  const pairs = [...block.matchAll(/^([\w-]+)[ \t]*[:=](.+)$/gm)];
  return Object.fromEntries(pairs.map(([, key, value = '']) => [key, value.trim().replace(/^["']|["']$/g, '')]));
}
