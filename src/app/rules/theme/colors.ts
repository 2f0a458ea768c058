/** Red, green and blue from 0 to 255. Only opaque colours are worked out. */
export type Color = readonly [number, number, number];

/** The colour that a variable holds, by its name with `$` or `--`. */
export type LookUp = (name: string) => Color | undefined;

const NAMED = new Map(
  Object.entries({
    white: '#ffffff',
    black: '#000000',
    red: '#ff0000',
    lime: '#00ff00',
    blue: '#0000ff',
    yellow: '#ffff00',
    cyan: '#00ffff',
    aqua: '#00ffff',
    magenta: '#ff00ff',
    fuchsia: '#ff00ff',
    silver: '#c0c0c0',
    gray: '#808080',
    grey: '#808080',
    maroon: '#800000',
    olive: '#808000',
    green: '#008000',
    purple: '#800080',
    teal: '#008080',
    navy: '#000080',
    orange: '#ffa500',
    gold: '#ffd700',
    pink: '#ffc0cb',
  }),
);
const LONGEST_EXPRESSION = 500;

/** A colour that is written out. */
export const COLOR_LITERAL = new RegExp(
  `(?<![\\w$#.-])(?:#(?:[\\da-f]{8}|[\\da-f]{6}|[\\da-f]{3,4})|(?:rgb|hsl)a?\\([\\d\\s.,%/deg]*\\)|${[...NAMED.keys()].join('|')})(?![\\w(-])`,
  'gi',
);

/** The colour that a Sass or CSS expression gives, if that can be told. */
export function evaluate(expression: string, lookUp: LookUp = (): undefined => undefined): Color | undefined {
  if (expression.length > LONGEST_EXPRESSION) return undefined;
  const text = expression.trim().replace(/^#\{([^{}]*)\}$/, '$1');
  if (/^\$[\w-]+$/.test(text)) return lookUp(text);
  const [, name, inside] = text.match(/^([\w.-]+)\((.*)\)$/s) ?? [];
  if (!name || inside === undefined) return fromHex(NAMED.get(text.toLowerCase()) ?? text);
  const [first = '', second = '', third] = splitArguments(inside);
  const inner = (part: string): Color | undefined => evaluate(part, lookUp);
  switch (name.toLowerCase().replace(/^color\.|(?<=^rgb|^hsl)a$/, '')) {
    case 'var':
      return lookUp(first);
    case 'rgb':
      return fromRgb(opaqueParts(inside));
    case 'hsl': {
      const [hue = Number.NaN, saturation = 0, lightness = 0] = opaqueParts(inside).map(Number.parseFloat);
      return fromHsl(hue, saturation / 100, lightness / 100);
    }
    case 'mix':
      return mix(inner(first), inner(second), third === undefined ? 0.5 : Number.parseFloat(third) / 100);
    case 'color-mix':
      return first === 'in srgb' ? colorMix(second, third ?? '', inner) : undefined;
    case 'lighten':
      return lighten(inner(first), Number.parseFloat(second) / 100);
    case 'darken':
      return lighten(inner(first), -Number.parseFloat(second) / 100);
    default:
      return undefined;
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

function fromHex(text: string): Color | undefined {
  const full = /^#[\da-f]{3,4}$/i.test(text) ? text.replace(/\w/g, '$&$&') : text;
  if (!/^#[\da-f]{6}(ff)?$/i.test(full)) return undefined;
  return colorOf((index) => Number.parseInt(full.slice(1 + index * 2, 3 + index * 2), 16));
}

/** The three numbers of `rgb()` or `hsl()`, in either syntax, unless a fourth makes the colour translucent. */
function opaqueParts(text: string): string[] {
  const parts = text.trim().split(/[\s,/]+/);
  return /^(1(\.0*)?|100%)$/.test(parts[3] ?? '1') ? parts : [];
}

function fromRgb(parts: string[]): Color | undefined {
  return colorOf((index) => Number.parseFloat(parts[index] ?? '') * (parts[index]?.endsWith('%') ? 2.55 : 1));
}

function fromHsl(hue: number, saturation: number, lightness: number): Color | undefined {
  const reach = saturation * Math.min(lightness, 1 - lightness);
  return colorOf((index) => {
    const turn = (((12 - index * 4 + hue / 30) % 12) + 12) % 12;
    return 255 * (lightness - reach * Math.max(-1, Math.min(turn - 3, 9 - turn, 1)));
  });
}

function lighten(color: Color | undefined, amount: number): Color | undefined {
  if (!color) return undefined;
  const [red, green, blue] = color;
  const [most, least] = [Math.max(...color), Math.min(...color)];
  const span = most - least;
  const lightness = (most + least) / 510;
  const sextant =
    most === red ? (green - blue) / span : most === green ? (blue - red) / span + 2 : (red - green) / span + 4;
  const saturation = span && span / 255 / (1 - Math.abs(2 * lightness - 1));
  return fromHsl(span && sextant * 60, saturation, Math.min(1, Math.max(0, lightness + amount)));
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

export const hexOf = (color: Color): string =>
  `#${color.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;

/** From 1 to 21, as WCAG 2 defines it. */
export function contrastOf(first: Color, second: Color): number {
  const [a, b] = [luminanceOf(first) + 0.05, luminanceOf(second) + 0.05];
  return Math.max(a, b) / Math.min(a, b);
}

function luminanceOf([red, green, blue]: Color): number {
  const linear = (channel: number): number =>
    channel / 255 <= 0.04045 ? channel / 255 / 12.92 : ((channel / 255 + 0.055) / 1.055) ** 2.4;
  return 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);
}
