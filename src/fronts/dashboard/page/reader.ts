import type { Reading } from '../../../knowledge/answer/reading.ts';
import { api } from './api.ts';
import { type Article, articleText, provenance } from './article.ts';
import { byId, fill, html, part } from './dom.ts';
import { loader } from './feedback.ts';

const dialog = byId('reader', HTMLDialogElement);
const text = part('reader-text');
const problem = part('reader-problem');
let ref = '';

const load = loader({
  content: text,
  problem,
  load: (): Promise<Reading> => api.read(ref),
  show(reading: Reading): void {
    const { title, content, sectionStart } = reading;
    const section = articleText(reading, content.slice(sectionStart));
    fill(part('reader-title'), title);
    fill(text, sectionStart > 0 && articleText(reading, content.slice(0, sectionStart)), section);
    section.scrollIntoView();
    // So that the arrow keys scroll the text.
    text.focus({ preventScroll: true });
  },
});

export function openReader(article: Article): void {
  ref = article.id;
  fill(part('reader-title'), article.title);
  fill(part('reader-source'), provenance(article));
  fill(problem);
  fill(text, html('p', { class: 'muted' }, 'Loading…'));
  dialog.showModal();
  void load();
}

export function setUpReader(): void {
  text.tabIndex = 0;
  part('reader-close').addEventListener('click', () => dialog.close());
}
