import type { Answer } from '../../../knowledge/answer/answer.ts';
import { ORIGINS } from '../../../knowledge/model/choices.ts';
import { api } from './api.ts';
import { byId, fill, html, part } from './dom.ts';
import { emit } from './events.ts';
import { loader } from './feedback.ts';
import { capitalized, countOf } from './format.ts';
import { resultItem } from './result.ts';
import { badge, withCode } from './widgets.ts';

const question = byId('question', HTMLInputElement);
const origin = byId('origin', HTMLSelectElement);
const major = byId('major', HTMLSelectElement);
const verdict = part('verdict');
const results = part('results');

const search = loader({
  content: results,
  problem: part('search-problem'),
  async load(): Promise<Answer> {
    fill(verdict, html('p', { class: 'verdict muted' }, 'Searching…'));
    try {
      return await api.search({
        topic: question.value,
        origin: ORIGINS.find((name) => name === origin.value),
        mendix_version: major.value || undefined,
      });
    } catch (error) {
      // The results of another question must not pass for this one's.
      fill(verdict);
      fill(results);
      throw error;
    }
  },
  show({ answerQuality, qualityReason, notices, results: found }: Answer): void {
    fill(
      verdict,
      html(
        'p',
        { class: 'verdict' },
        badge(
          answerQuality === 'none' ? 'No answer' : `${capitalized(answerQuality)} answer`,
          `quality ${answerQuality}`,
        ),
        html('span', {}, qualityReason),
        html('span', { class: 'muted small end' }, countOf(found.length, 'result')),
      ),
      ...notices.map((notice) => html('p', { class: 'notice' }, ...withCode(notice))),
    );
    fill(results, ...found.map(resultItem));
    emit('asked');
  },
});

export const focusQuestion = (): void => question.focus();

export function askAgain(text: string): void {
  question.value = text;
  origin.value = '';
  major.value = '';
  focusQuestion();
  void search();
}

export function offerVersions(majors: number[]): void {
  const offered = [...major.options].map(({ value }) => value);
  for (const version of majors.toSorted((a, b) => b - a).map(String)) {
    if (!offered.includes(version)) major.add(new Option(`Mendix ${version}`, version));
  }
}

export function setUpSearch(): void {
  part('search-form').addEventListener('submit', (event) => {
    event.preventDefault();
    void search();
  });
  question.addEventListener('input', () => {
    if (question.value === '') for (const shown of [verdict, results]) fill(shown);
  });
  document.addEventListener('keydown', (event) => {
    if (event.key !== '/' || event.ctrlKey || event.metaKey || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    focusQuestion();
  });
}
