import { UserError } from '../../platform/errors.ts';
import { applyEdits, blocksOf, codeIn, type Edit, type Range, rangeReader } from './parser.ts';

/** Gives the text of an included file, or undefined. */
export type Include = (path: string) => string | undefined;

interface Shortcode extends Range {
  name: string;
  isClosing: boolean;
  /** Its arguments. */
  rest: string;
}

// `{{</* x */>}}` is how a Hugo page shows a shortcode itself.
const ESCAPED_SHORTCODE = /\{\{([%<])\/\*([^{\n]{0,500}?)\*\/([%>])\}\}/g;
const LONGEST_SHORTCODE = 2000;
const DEEPEST_INCLUDE = 3;
const MOST_INCLUDES = 200;
const MOST_INCLUDED_CHARACTERS = 1024 * 1024;
const TABLE_ICONS = new Map([
  ['checkmark-circle-filled', 'yes'],
  ['remove-circle-filled', 'no'],
  ['alert-triangle-filled', 'warning'],
]);
const CLOSINGS = new Map([
  ['alert', ''],
  ['tabpane', ''],
  ['tab', '\n```\n'],
  ['highlight', '\n```\n'],
]);

export function alertLead(color: string | undefined): string {
  return color === 'warning' || color === 'danger' ? 'Warning: ' : 'Note: ';
}

export interface ShortcodeContext {
  /** Hugo expands shortcodes in code too, and shows none as it is written. A plain note's are text wherever in doubt. */
  isHugo: boolean;
  include: Include;
}

/** Replaces shortcodes with what a reader of the site sees. */
export function expandShortcodes(source: string, { isHugo, include }: ShortcodeContext): string {
  let includedCharacters = 0;
  let includes = 0;
  const expand = (text: string, depth: number): string =>
    expandText(text, isHugo, (path) => {
      if (depth === DEEPEST_INCLUDE) return '';
      const included = include(path) ?? '';
      includedCharacters += included.length;
      if (++includes > MOST_INCLUDES || includedCharacters > MOST_INCLUDED_CHARACTERS)
        throw new UserError(`It includes over ${MOST_INCLUDES} snippets, or over 1 MB of them. Split it.`);
      return expand(included, depth + 1);
    });
  const expanded = expand(source, 0);
  return isHugo ? expanded.replace(ESCAPED_SHORTCODE, '{{$1$2$3}}') : expanded;
}

function expandText(text: string, isHugo: boolean, include: (path: string) => string): string {
  const shortcodes = shortcodesIn(text);
  if (shortcodes.length === 0) return text;
  const blocks = blocksOf(text, { html: true });
  const isInCode = rangeReader(codeIn(text, blocks));
  const isInTable = rangeReader(blocks.filter(({ kind }) => kind === 'table'));
  const edits: Edit[] = [];
  let editorsNote: Edit | undefined;
  for (const { start, end, name, isClosing, rest } of shortcodes) {
    const isCode = isInCode(start);
    if (isCode && !isHugo) continue;
    if (editorsNote && name === 'todo' && isClosing) {
      // An editor's note is not published.
      edits.length = edits.lastIndexOf(editorsNote);
      edits.push({ start: editorsNote.start, end, text: '' });
      editorsNote = undefined;
      continue;
    }
    const known = isClosing ? CLOSINGS.get(name) : opening(name, rest, include, isInTable(start));
    if (known === undefined && (isCode || !isHugo)) continue;
    const space = name === 'alert' && !isClosing ? leadingSpace(text, end) : 0;
    edits.push({ start, end: end + space, text: known ?? '' });
    if (name === 'todo' && !isClosing) editorsNote ??= edits.at(-1);
  }
  return applyEdits(text, edits);
}

function shortcodesIn(text: string): Shortcode[] {
  const shortcodes: Shortcode[] = [];
  let start: number | undefined;
  for (const { 0: delimiter, index } of text.matchAll(/\{\{[%<]|[%>]\}\}/g)) {
    if (delimiter.startsWith('{')) start = index;
    else if (start !== undefined) {
      const inside = text.slice(start + delimiter.length, index).trimStart();
      const [head, slash, name = ''] = inside.match(/^(\/[ \t]*)?([\w-]+)/) ?? [];
      const end = index + delimiter.length;
      if (head !== undefined && inside.length <= LONGEST_SHORTCODE)
        shortcodes.push({ start, end, name, isClosing: slash !== undefined, rest: inside.slice(head.length) });
      start = undefined;
    }
  }
  return shortcodes;
}

/** The white space between an alert's lead and its words. A list, table or code block keeps its own line. */
function leadingSpace(text: string, from: number): number {
  return text.slice(from, from + 200).match(/^\s+(?![\s|#]|[*+-] |\d+\. |```|~~~)/)?.[0].length ?? 0;
}

/** An icon may be all that a cell holds, so one without a known meaning gives its name. */
function iconInTable(name: string): string {
  return TABLE_ICONS.get(name) ?? (name && `(${name.replace(/-filled$/, '')} icon)`);
}

/** Undefined for a shortcode that is not known. */
function opening(name: string, rest: string, include: (path: string) => string, inTable: boolean): string | undefined {
  const argument = (key: string): string | undefined =>
    rest
      .match(new RegExp(`\\b${key}\\s*=\\s*(?:"([^"]*)"|'([^']*)'|(\\S+))`))
      ?.slice(1)
      .find((value) => value !== undefined);
  switch (name) {
    case 'alert':
      return alertLead(argument('color') ?? argument('type'));
    case 'figure':
      return argument('alt') ?? '';
    case 'icon':
      return inTable ? iconInTable(argument('name') ?? '') : '';
    case 'snippet':
      return include(argument('file') ?? '');
    case 'tab': {
      const header = `\n${argument('header') ?? rest.match(/^\s*"([^"]*)"/)?.[1] ?? ''}\n`;
      return rest.trimEnd().endsWith('/') ? header : `${header}\n\`\`\`${argument('lang') ?? ''}\n`;
    }
    case 'highlight':
      return `\n\`\`\`${rest.match(/\w+/)?.[0] ?? ''}\n`;
    case 'button':
      return argument('href') && argument('text') ? `[${argument('text')}](${argument('href')})` : '';
    case 'swaggerui':
    case 'swaggerui-disable-try-it-out':
      return `The endpoints are described in the OpenAPI file ${argument('src') ?? ''}.`;
    case 'wwwrootwarn':
      return `${alertLead('warning')}On macOS, the content's base path must hold a \`wwwroot\` folder.`;
    case 'tabpane':
    case 'todo':
      return '';
    default:
      return undefined;
  }
}
