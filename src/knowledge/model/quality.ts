export type AnswerQuality = 'none' | 'weak' | 'partial' | 'good' | 'strong';

/** The lowest score of a good answer, and of a partial one. */
export const GOOD = 0.3;
export const PARTIAL = 0.1;

/** The label of an answer, from the score of its first result. Every front shows this one. */
export function qualityOf(topScore: number | undefined): AnswerQuality {
  if (topScore === undefined) return 'none';
  if (topScore < PARTIAL) return 'weak';
  if (topScore < GOOD) return 'partial';
  return topScore > 0.6 ? 'strong' : 'good';
}

export function needsResearch(quality: AnswerQuality): boolean {
  return quality !== 'good' && quality !== 'strong';
}
