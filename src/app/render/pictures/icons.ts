import type { Point } from '../../model/values.ts';
import { type Markup, markup } from '../markup.ts';
import { plus, xy } from './geometry.ts';

/** Outlines on a grid of 16 by 16. */
const ICONS = {
  create: 'M2 2h12v12H2zM8 5v6M5 8h6',
  change: 'M2 14l1-4 8-8 3 3-8 8zM9.5 3.5l3 3',
  commit: 'M2 10v4h12v-4M8 1v9M4.5 6.5L8 10l3.5-3.5',
  delete: 'M2 4h12M6 4V2h4v2M3.5 4l1 10h7l1-10M8 7v4',
  rollback: 'M5 2L2 5l3 3M2 5h7.5a4.5 4.5 0 010 9H5',
  database: 'M2 4a6 2.5 0 0112 0A6 2.5 0 012 4v8a6 2.5 0 0012 0V4M2 8a6 2.5 0 0012 0',
  association: 'M1 1h6v5H1zM9 10h6v5H9zM4 6v6.5h5',
  cast: 'M8 1l4 6H4zM8 7v4M3 11h10v4H3z',
  list: 'M2 3h1M6 3h8M2 8h1M6 8h8M2 13h1M6 13h8',
  filter: 'M1.5 2h13l-5 6v6l-3-2V8z',
  sum: 'M13 4V2H3l5.5 6L3 14h10v-2',
  variable: 'M4 2q-5 6 0 12M12 2q5 6 0 12M5.5 5l5 6M10.5 5l-5 6',
  flow: 'M1 8a7 7 0 0114 0A7 7 0 011 8M6.5 5l4.5 3-4.5 3z',
  code: 'M4.5 4L1 8l3.5 4M11.5 4L15 8l-3.5 4M9.5 2l-3 12',
  page: 'M1 2h14v12H1zM1 5.5h14',
  close: 'M1 2h14v12H1zM5.5 5.5l5 5M10.5 5.5l-5 5',
  message: 'M1 2h14v9H7l-3.5 3.5V11H1z',
  warning: 'M8 1.5L15 14H1zM8 6v4M8 12v.1',
  document: 'M3 1h6l4 4v10H3zM5.5 8h5M5.5 11.5h5',
  refresh: 'M14 8a6 6 0 11-2-4.5L14 6M14 1.5V6H9.5',
  globe: 'M1 8a7 7 0 0114 0A7 7 0 011 8h14M8 1q-6 7 0 14q6-7 0-14',
  mapping: 'M1 5h13l-3-3M15 11H2l3 3',
  mail: 'M1 3h14v10H1zM1 3l7 6 7-6',
  gauge: 'M3 14V9M8 14V2M13 14V6',
  workflow: 'M5 1h6v4H5zM8 5v3M3 11V8h10v3M1 11h5v4H1zM10 11h5v4h-5z',
  user: 'M5 4.5a3 3 0 016 0 3 3 0 01-6 0M2 15a6 5.5 0 0112 0',
  clock: 'M1 8a7 7 0 0114 0A7 7 0 011 8M8 4v4.5l3 1.5',
  bolt: 'M9.5 2L4 9h4l-1.5 5L12 7H8z',
  stop: 'M5 5h6v6H5z',
  next: 'M3.5 8h9M9 4.5L12.5 8 9 11.5',
  other: 'M2 2h12v12H2zM5 8h.1M8 8h.1M11 8h.1',
};

export type Icon = keyof typeof ICONS;

export function icon(name: Icon, middle: Point, scale: number = 1): Markup {
  const corner = plus(middle, { x: -8, y: -8 }, scale);
  return markup`<path class="icon" transform="translate(${xy(corner)})${scale !== 1 && ` scale(${scale})`}" d="${ICONS[name]}"/>`;
}
