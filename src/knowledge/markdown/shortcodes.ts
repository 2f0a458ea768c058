/** Gives the text of an included file, or undefined. */
export type Include = (path: string) => string | undefined;

const SHORTCODE = /\{\{[%<][ \t\n]*(\/?)[ \t]*([\w-]+)((?:(?!\{\{|[%>]\}\})[\s\S]){0,2000})[%>]\}\}/g;
const DEEPEST_INCLUDE = 3;
const MOST_INCLUDES = 200;
const TABLE_ICONS: Record<string, string> = { 'checkmark-circle-filled': 'yes', 'remove-circle-filled': 'no' };

export function alertLead(color: string | undefined): string {
  return color === 'warning' || color === 'danger' ? 'Warning: ' : 'Note: ';
}

/** Replaces Hugo's shortcodes with what a reader of the site sees. One that is not known leaves its inside. */
export function expandShortcodes(source: string, include: Include): string {
  let includes = 0;
  const expand = (text: string, depth: number): string => {
    if (!text.includes('{{')) return text;
    const nested = (path: string): string =>
      depth < DEEPEST_INCLUDE && ++includes <= MOST_INCLUDES ? expand(include(path) ?? '', depth + 1) : '';
    let output = '';
    let from = 0;
    let inTodo = false;
    for (const { 0: whole, 1: closing, 2: name = '', 3: rest = '', index } of text.matchAll(SHORTCODE)) {
      // An editor's note is not published.
      if (!inTodo) output += text.slice(from, index);
      from = index + whole.length;
      if (name === 'todo') inTodo = !closing;
      else if (inTodo) continue;
      else if (closing) output += name === 'tab' || name === 'highlight' ? `\n\`\`\`\n` : '';
      else output += opening(name, rest, nested, text[text.lastIndexOf('\n', index) + 1] === '|');
      if (name === 'alert' && !closing && !inTodo) from += leadingSpace(text, from);
    }
    return output + text.slice(from);
  };
  // `{{</* x */>}}` is how a page shows a shortcode itself.
  return expand(source, 0).replace(/\{\{([%<])\/\*(.{0,500}?)\*\/([%>])\}\}/g, '{{$1$2$3}}');
}

/** The white space between an alert's lead and its words. A list, table or code block keeps its own line. */
function leadingSpace(text: string, from: number): number {
  return text.slice(from, from + 200).match(/^\s+(?![\s|#]|[*+-] |\d+\. |```|~~~)/)?.[0].length ?? 0;
}

function opening(name: string, rest: string, include: (path: string) => string, inTable: boolean): string {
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
      return (inTable && TABLE_ICONS[argument('name') ?? '']) || '';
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
    default:
      return '';
  }
}
