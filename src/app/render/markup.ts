/** HTML or SVG that is safe to insert. Only this file makes it. */
class Markup {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

export type { Markup };

export type Content = Markup | string | number | false | undefined | Content[];

/** A template in which every inserted value is text, unless it came from this tag too. */
export function markup(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(parts.reduce((source, part, index) => source + sourceOf(values[index - 1]) + part));
}

/** For what this program wrote itself: a stylesheet, or a picture that was made with `markup`. */
export const trusted = (source: string): Markup => new Markup(source);

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (Array.isArray(content)) return content.map(sourceOf).join('');
  if (content === false || content === undefined) return '';
  // XML allows no control characters but tabs and line ends, not even as references.
  const text = String(content).replace(/[^\P{Cc}\t\n\r]/gu, '\uFFFD');
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
