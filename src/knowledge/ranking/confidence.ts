import calibration from './calibration.json' with { type: 'json' };
import type { Evidence } from './evidence.ts';

/** A logistic regression on the evidence. `npm run bench -- answers --fit` writes calibration.json. */
export type Model = Record<keyof Evidence | 'bias', number>;
export type Calibration = Record<'withVectors' | 'keywordsOnly', Model>;

export const CALIBRATION: Calibration = calibration;

/** How likely a result is to answer its question. */
export function confidence(evidence: Evidence, model: Model): number {
  let odds = model.bias;
  for (const name of Object.keys(evidence) as (keyof Evidence)[]) odds += model[name] * evidence[name];
  return 1 / (1 + Math.exp(-odds));
}
