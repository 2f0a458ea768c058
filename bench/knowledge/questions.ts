import { readFileSync } from 'node:fs';
import { packageFile } from '../../src/platform/paths.ts';
import { sharedData } from '../../test/support/shared-data.ts';

export interface Question {
  id: string;
  kind: string;
  question: string;
  relevant: string[];
  answer: string;
}

export function readJsonLines<Row>(text: string): Row[] {
  return text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

export const sharedQuestions = (): Question[] =>
  readJsonLines(readFileSync(sharedData('docs', 'questions.jsonl'), 'utf8'));
const ownFile = <Row>(name: string): Row[] =>
  readJsonLines(readFileSync(packageFile('bench', 'knowledge', name), 'utf8'));
export const ownQuestions = (): Question[] => ownFile('questions.jsonl');
/** Questions that the pages do not answer, in words that the pages use. */
export const hardNegatives = (): Question[] => ownFile('hard-negatives.jsonl');

/** The questions that a text answers, and some that only share its subject. */
export interface QuestionPairs {
  answers: string[];
  sharesNameWith: string[];
}

export const teamEntries = (): (QuestionPairs & { title: string; content: string })[] => ownFile('entries.jsonl');
export const practiceQuestions = (): (QuestionPairs & { practice: string })[] => ownFile('practice-questions.jsonl');

export const isAnswerable = ({ relevant }: Question): boolean => relevant.length > 0;
export const pathOf = (url: string): string => new URL(url).pathname;

/** The place of the first relevant page among the distinct pages, from 1; 0 for none. */
export function rankOf({ relevant }: Question, urls: string[]): number {
  return [...new Set(urls.map(pathOf))].findIndex((path) => relevant.includes(path)) + 1;
}

/** Text as answers are compared: without case, bold marks, backticks, link targets, quote marks or extra space. */
export function comparable(text: string): string {
  return text
    .toLowerCase()
    .replace(/^> ?/gm, '')
    .replace(/\[([^\]]*)\]\([^)]*\)/g, '$1')
    .replace(/\*\*|`/g, '')
    .replace(/\s+/g, ' ');
}
