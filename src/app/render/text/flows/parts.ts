// Phrases that activities of several kinds share.

import { lastPart } from '../../../../platform/text.ts';
import type { Member } from '../../../model/flows/actions.ts';
import type { KeyedValue } from '../../../model/flows/integration.ts';
import type { CommitMode, Range } from '../../../model/values.ts';
import { after, bracketed, commas, present } from '../phrases.ts';
import { expressionText } from '../values.ts';

export const COMMITS: Record<CommitMode, string> = {
  no: '',
  'with events': 'commit',
  'without events': 'commit without events',
};

export function memberText({ attribute, association }: Member): string {
  return lastPart(attribute) || association;
}

export function boundsOf({ limit, offset }: Range): string[] {
  return present([after('limit', expressionText(limit)), after('offset', expressionText(offset))]);
}

export function keyedValueText({ key, value }: KeyedValue): string {
  return `${key} = ${expressionText(value)}`;
}

export function keyedValuesText(pairs: KeyedValue[]): string {
  return bracketed(commas(...pairs.map(keyedValueText)));
}
