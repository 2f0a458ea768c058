import { type Color as CssColor, colorsNamed, formatHex, hsl, parse, rgb, wcagContrast } from 'culori';

/** Red, green and blue from 0 to 255. Only opaque colours are worked out. */
export type Color = readonly [number, number, number];

/** The colour that a variable holds, by its name with `$` or `--`. */
export type LookUp = (name: string) => Color | undefined;

const LONGEST_EXPRESSION = 500;

/** A colour that is written out. */
export const COLOR_LITERAL = new RegExp(
  `(?<![\\w$#.-])(?:#(?:[\\da-f]{8}|[\\da-f]{6}|[\\da-f]{3,4})|(?:rgba?|hsla?|hwb|(?:ok)?(?:lab|lch)|color)\\([\\w\\s.,%/-]*\\)|${Object.keys(colorsNamed).join('|')})(?![\\w(-])`,
  'gi',
);

/** The colour that a Sass or CSS expression gives, if that can be told. */
export function evaluate(expression: string, lookUp: LookUp = (): undefined => undefined): Color | undefined {
  if (expression.length > LONGEST_EXPRESSION) return undefined;
  const text = expression.trim().replace(/^#\{([^{}]*)\}$/, '$1');
  if (/^\$[\w-]+$/.test(text)) return lookUp(text);
  const [, name, inside] = text.match(/^([\w.-]+)\((.*)\)$/s) ?? [];
  if (!name || inside === undefined) return fromCss(text);
  const [first = '', second = '', third] = splitArguments(inside);
  const inner = (part: string): Color | undefined => evaluate(part, lookUp);
  switch (name.toLowerCase().replace(/^color\./, '')) {
    case 'var':
      return lookUp(first);
    case 'mix':
      return mix(inner(first), inner(second), third === undefined ? 0.5 : Number.parseFloat(third) / 100);
    case 'color-mix':
      return first === 'in srgb' ? colorMix(second, third ?? '', inner) : undefined;
    case 'lighten':
      return lighten(inner(first), Number.parseFloat(second) / 100);
    case 'darken':
      return lighten(inner(first), -Number.parseFloat(second) / 100);
    default:
      return fromCss(text);
  }
}

function splitArguments(text: string): string[] {
  const parts: string[] = [];
  let [depth, start] = [0, 0];
  for (const { 0: mark, index } of text.matchAll(/[(),]/g)) {
    if (mark !== ',') depth += mark === '(' ? 1 : -1;
    else if (depth === 0) {
      parts.push(text.slice(start, index));
      start = index + 1;
    }
  }
  return [...parts, text.slice(start)].map((part) => part.trim());
}

function colorOf(channel: (index: 0 | 1 | 2) => number): Color | undefined {
  const at = (index: 0 | 1 | 2): number => Math.round(Math.min(255, Math.max(0, channel(index))));
  const color = [at(0), at(1), at(2)] as const;
  return color.some(Number.isNaN) ? undefined : color;
}

function fromCss(text: string): Color | undefined {
  // culori also reads hex digits without a #, but in a style sheet `600` and `add` are no colours.
  if (/^[\da-f]+$/i.test(text)) return undefined;
  try {
    const parsed = parse(text.toLowerCase());
    return parsed && (parsed.alpha ?? 1) === 1 ? fromCulori(parsed) : undefined;
  } catch {
    // culori throws on some malformed functions, such as `rgb(.5none`.
    return undefined;
  }
}

function fromCulori(color: CssColor): Color | undefined {
  const { r = 0, g = 0, b = 0 } = rgb(color);
  const channels = [r, g, b] as const;
  return colorOf((index) => channels[index] * 255);
}

const toCulori = ([r, g, b]: Color): CssColor => ({ mode: 'rgb', r: r / 255, g: g / 255, b: b / 255 });

function lighten(color: Color | undefined, amount: number): Color | undefined {
  if (!color) return undefined;
  const old = hsl(toCulori(color));
  return fromCulori({ ...old, l: Math.min(1, Math.max(0, old.l + amount)) });
}

/** `share` is that of the first colour. */
export function mix(first: Color | undefined, second: Color | undefined, share: number): Color | undefined {
  return first && second && colorOf((index) => first[index] * share + second[index] * (1 - share));
}

function colorMix(first: string, second: string, inner: (text: string) => Color | undefined): Color | undefined {
  const SHARE = /\s([\d.]+)%$/;
  const [own, other] = [first, second].map((part) => part.match(SHARE)?.[1]);
  const weight = (given?: string, rest: string = '50'): number => (given ? Number(given) : 100 - Number(rest));
  const share = weight(own, other) / (weight(own, other) + weight(other, own));
  return mix(inner(first.replace(SHARE, '')), inner(second.replace(SHARE, '')), share);
}

export const hexOf = (color: Color): string => formatHex(toCulori(color));

/** From 1 to 21, as WCAG 2 defines it. */
export const contrastOf = (first: Color, second: Color): number => wcagContrast(toCulori(first), toCulori(second));
