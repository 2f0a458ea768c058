import { type Attributes, type Child, html } from './dom.ts';

/** Someone's words inside a line of ours, whose direction must not reorder the rest. */
export const isolated = (text: string): HTMLElement => html('bdi', {}, text);

export const verbatim = (text: string): HTMLElement => html('div', { class: 'verbatim', dir: 'auto' }, text);

export const badge = (text: string, tone = ''): HTMLElement => html('span', { class: `badge ${tone}` }, text);

/** Short facts on one line, with a dot between them. */
export const facts = (...items: Child[]): HTMLElement =>
  html('span', { class: 'facts' }, ...items.map((item) => item && html('span', {}, item)));

export const emptyState = (headline: string, advice?: string): HTMLElement =>
  html('div', { class: 'empty' }, html('strong', {}, headline), advice && html('span', {}, advice));

export function button(label: string, attributes: Attributes, onClick: () => void): HTMLButtonElement {
  const made = html('button', { type: 'button', ...attributes }, label);
  made.addEventListener('click', onClick);
  return made;
}

/** Unlike `disabled`, this lets a button keep the focus. Its handler must ask `isUnavailable`. */
export function setUnavailable(control: HTMLElement, unavailable: boolean): void {
  control.setAttribute('aria-disabled', String(unavailable));
}

export const isUnavailable = (control: HTMLElement): boolean => control.getAttribute('aria-disabled') === 'true';

/** A link if the address is http or https, else only the label. */
export function link(address: string, label: Child[], base?: string): HTMLElement {
  const url = URL.canParse(address, base) ? new URL(address, base) : undefined;
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') return html('span', {}, ...label);
  return html('a', { href: url.href, target: '_blank', rel: 'noopener noreferrer' }, ...label);
}

/** The server's messages put commands between backticks. */
export const withCode = (message: string): Child[] =>
  message.split('`').map((piece, index) => (index % 2 === 1 ? html('code', {}, piece) : piece));
