const LOCALE = 'en-US';

export const number = (value: number): string => value.toLocaleString(LOCALE);

export const countOf = (count: number, one: string, many: string = `${one}s`): string =>
  `${number(count)} ${count === 1 ? one : many}`;

/** Rounded down, so that 100% means all. */
export const percent = (share: number, whole: number): string => `${Math.floor((100 * share) / whole)}%`;

export const duration = (ms: number): string => (ms < 1000 ? `${number(ms)} ms` : `${number(ms / 1000)} s`);

/** Usage is counted by the day in UTC. */
export const shortDay = (day: string): string =>
  new Date(day).toLocaleDateString(LOCALE, { month: 'short', day: 'numeric', timeZone: 'UTC' });

export const date = (time: string): string => new Date(time).toLocaleDateString(LOCALE, { dateStyle: 'medium' });

export const dateAndTime = (time: string): string =>
  new Date(time).toLocaleString(LOCALE, { dateStyle: 'medium', timeStyle: 'short' });

export const capitalized = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

const SPELLINGS = ['Java', 'JavaScript', 'REST', 'OData', 'JSON', 'XML'];

/** A kind of element, which the model has in lower case, as a title. */
export const kindTitle = (kind: string): string =>
  capitalized(kind.replace(/\w+/g, (word) => SPELLINGS.find((each) => each.toLowerCase() === word) ?? word));

export const shortName = (name: string): string => name.slice(name.lastIndexOf('.') + 1);
