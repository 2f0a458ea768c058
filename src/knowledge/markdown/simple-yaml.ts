const QUOTED = String.raw`"[^"\\\0-\x1f]*"`;
const SCALAR = String.raw`${QUOTED}|[\w/](?:[\w/ .-]*[\w/.-])?`;
/** One key with a scalar, a list of quoted scalars on its line, or a list of scalars below it; or a line that says nothing. */
const ENTRY = new RegExp(
  String.raw`([a-z][\w-]*):(?: +(${SCALAR})| +(\[ *${QUOTED}(?: *, *${QUOTED})* *\])| *\n(( +)- (?:${SCALAR}) *(?:\n\5- (?:${SCALAR}) *)*)) *\n|(?:#.*| *)\n`,
  'y',
);

/**
 * Reads YAML of the few plain forms that nearly all front matter has, as a YAML parser would; undefined for anything
 * else. The parser alone takes a tenth of a harvest.
 */
export function readSimpleYaml(block: string): Record<string, string | string[]> | undefined {
  const fields: Record<string, string | string[]> = {};
  for (ENTRY.lastIndex = 0; ENTRY.lastIndex < block.length; ) {
    const entry = ENTRY.exec(block);
    if (!entry) return undefined;
    const [, key, scalar, inLine, below = ''] = entry;
    if (key === undefined) continue;
    if (scalar) fields[key] = unquoted(scalar);
    else if (inLine) fields[key] = JSON.parse(inLine);
    else fields[key] = below.split('\n').map((line) => unquoted(line.trim().slice(2)));
  }
  return fields;
}

function unquoted(scalar: string): string {
  return scalar.startsWith('"') ? scalar.slice(1, -1) : scalar;
}
