// The text of docs/reference.md. `npm run docs` writes it, and a test fails while the page differs.
import { spellArgument } from '../src/fronts/cli/spelling.ts';
import { argumentSchema } from '../src/operations/arguments.ts';
import { RESOURCES } from '../src/operations/compatibility/resources.ts';
import { operations } from '../src/operations/index.ts';
import { type Operation, routeOf } from '../src/operations/operation.ts';
import { SETTINGS } from '../src/platform/declared-settings.ts';

const code = (text: string | undefined): string => (text ? `\`${text}\`` : '');
const table = (header: string[], rows: string[][]): string =>
  [header, header.map(() => '---'), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`)
    .join('\n');

function section(operation: Operation): string {
  const { properties, required } = argumentSchema(operation.input, operation.required);
  const rows = Object.entries(properties).map(([name, schema]) => {
    const choices = schema.enum ?? schema.items?.enum;
    const flag = spellArgument(operation, name);
    const notes = [
      schema.description,
      choices?.map(code).join(', '),
      typeof schema.default === 'string' && `Default: ${code(schema.default)}`,
      required.includes(name) && 'Required',
    ];
    return [
      operation.cliOnly?.includes(name) ? 'CLI only' : code(name),
      operation.restOnly?.includes(name)
        ? 'REST only'
        : code(schema.default === true ? flag.replace('--', '--no-') : flag),
      String(schema.type ?? 'object'),
      notes.filter(Boolean).join('. '),
    ];
  });
  const usage = ['```sh', `mxpert ${operation.example}`, '```'].join('\n');
  return [
    `### ${operation.command}`,
    operation.description,
    usage,
    ...(rows.length > 0 ? [table(['Argument', 'On the CLI', 'Type', 'Meaning'], rows)] : []),
  ].join('\n\n');
}

export function referencePage(): string {
  return `# Reference

Generated from the operations by \`npm run docs\`.

## Operations

${table(
  ['Command', 'MCP tool', 'REST', 'Read token'],
  operations.map((operation) => [
    `[${operation.command}](#${operation.command})`,
    code(operation.tool),
    code(routeOf(operation)),
    operation.readOnly ? 'yes' : 'no',
  ]),
)}

Every command takes \`--json\`, and then prints what REST returns, whole. \`--workspace PATH\` names the app or repository; the
default is the current folder. Logs and progress go to stderr. The exit status is 0 when done, 1 when \`review\` found an error,
and 2 when it could not be done, or \`review\` could read only part of the app. \`serve\` and \`setup\` are commands only: see [the HTTP server](http.md) and
[connecting a client](install.md).

${operations.map(section).join('\n\n')}

## MCP prompt and resources

The prompt \`mendix_expert(question)\` has an assistant answer from the documentation, with sources.

${table(
  ['Resource', 'Holds'],
  RESOURCES.map(({ uri, description }) => [code(uri), description]),
)}

## Settings

A flag comes first, then the environment, then \`mxpert.config.json\` in the workspace, then \`config.json\` in the home folder,
where a setting stands under its key or its variable's name. A workspace's file sets only [code search](code-search.md) and
[review](review.md). A file may have comments and trailing commas; one that cannot be read stops the start, and its line is named.
So does a bad or misspelt token, server, store, offline or retention setting. Any other bad value gets a warning and the default.

${table(
  ['Variable', 'Key', 'Meaning'],
  [
    [
      '`MXPERT_HOME`',
      '',
      'The home folder, for the store and the caches. Default: `mxpert` in `%LOCALAPPDATA%`, `~/Library/Application Support` or `~/.local/share`.',
    ],
    ...Object.entries(SETTINGS).map(([key, { variable, meaning }]) => [code(variable), code(key), meaning]),
    [
      '`HTTPS_PROXY`, `HTTP_PROXY`, `NO_PROXY`',
      '',
      'See [company networks](install.md#company-networks). Loopback is always reached directly.',
    ],
  ],
)}

## Limits

${table(
  ['Input', 'Limit'],
  [
    ['A question or query', '4,000 characters'],
    ['A learned entry', '200 KB; 1,000 entries and 10 MB a request'],
    ['A log', '10 MB on the command line, 200 KB in a call; 200 distinct errors of 100 frames each'],
    ['Any other request', '100 KB'],
    ['A harvested page', '10 MB; 50,000 pages a site'],
    ['Front matter', '50,000 characters; 12 YAML aliases'],
    ['Snippets in a page', '200, and 1 MB in all, three deep'],
    [
      'Markdown structure',
      'Headings of 500 characters, 100 levels, about 100,000 blocks and cells; the rest is plain text',
    ],
    [
      'A web page',
      '512 levels; an article of 20,000 elements; 200 attributes an element; 1,000 blanks in a row; an address of 2,000 characters',
    ],
    ["A site's lists", 'The first 500 KB of robots.txt; 50 sitemaps of 10 MB and 50,000 addresses; 5 redirects'],
    ['Front matter', '50,000 characters; 12 YAML aliases'],
    ["A page's includes", '200, of 1 MB together'],
    ['A statement of SQL', '20,000 characters; 5 seconds and 400 MB to run; 100,000 rows and 32 MB; 4 at a time'],
    ['A glob', '1,000 characters; 32 wildcards and groups'],
    ['A rule in `.gitignore`', '1,000 characters, with `**` three times; another is left out, with a warning'],
    ['The path of an app or a workspace; a git revision', '4,000 characters'],
    ['The name of an element, module or rule', '500 characters'],
    ['The wait for an `.mpr` that a save has locked', '5 seconds'],
    ['The model in an `.mpk`', '1 GB unpacked'],
    ["A theme's file", '5 MB'],
    ["An app's Java or JavaScript file, for usages and the review", '1 MB'],
    ['The depth of `usages`', '100'],
    ['A source file', '1 MB unless configured'],
    ['Nesting in JSON or a model unit', '256 levels'],
    ['An MCP reply', '8 KB, with a way to the rest; 40 KB for `detail_level` expert'],
  ],
)}
`;
}
