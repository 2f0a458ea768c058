import { daysAgo } from '../../platform/days.ts';
import type { AnswerQuality } from '../model/quality.ts';
import type { CallTotals, UsageSummary } from '../store/store.ts';
import type { GapGroup } from './gaps.ts';

export interface QuestionFigures {
  questions: number;
  quality: Record<AnswerQuality, number>;
  /** Null without questions. */
  latencyMs: { p50: number; p95: number } | null;
}

export interface Analytics {
  /** Every day of the period in UTC, oldest first. */
  days: ({ day: string } & QuestionFigures)[];
  total: QuestionFigures;
  topQuestions: UsageSummary['topQuestions'];
  gaps: GapGroup[];
  /** What servers were asked to do, by command. */
  calls: CallTotals[];
  questionsKeptDays: number;
}

export const firstDayOf = (days: number): string => daysAgo(days - 1).slice(0, 10);

export function figuresByDay(answers: UsageSummary['answers'], days: number): Pick<Analytics, 'days' | 'total'> {
  const names = Array.from({ length: days }, (_, at) => firstDayOf(days - at));
  return {
    days: names.map((day) => ({ day, ...figuresOf(answers.filter((row) => row.day === day)) })),
    total: figuresOf(answers),
  };
}

function figuresOf(rows: UsageSummary['answers']): QuestionFigures {
  const quality = { strong: 0, good: 0, partial: 0, weak: 0, none: 0 };
  for (const row of rows) quality[row.quality] += row.count;
  const questions = rows.reduce((sum, { count }) => sum + count, 0);
  const byTime = rows.toSorted((a, b) => a.ms - b.ms);
  const percentile = (share: number): number => {
    let seen = 0;
    for (const { ms, count } of byTime) {
      seen += count;
      if (seen >= share * questions) return ms;
    }
    return 0;
  };
  return { questions, quality, latencyMs: questions > 0 ? { p50: percentile(0.5), p95: percentile(0.95) } : null };
}

/** The store counts a question's misses apart from its answers. Most asked first. */
export function withCountsMerged(questions: UsageSummary['topQuestions']): UsageSummary['topQuestions'] {
  const counts = new Map<string, number>();
  for (const { question, count } of questions) counts.set(question, count + (counts.get(question) ?? 0));
  return [...counts].map(([question, count]) => ({ question, count })).sort((a, b) => b.count - a.count);
}
