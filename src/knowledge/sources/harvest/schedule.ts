import { DAY_MS } from '../../../platform/days.ts';
import type { HarvestRecord } from '../../model/harvest-report.ts';

const FIRST_RETRY_MS = 15 * 60_000;

/**
 * When a place is next due, given its whole harvests, newest first: at once if there was none, an interval after a
 * complete one, and after failures ever later, from a quarter of an hour up to a day.
 */
export function nextHarvestAt(records: HarvestRecord[], intervalDays: number): number {
  const [last] = records;
  if (!last) return 0;
  const succeeded = records.findIndex(({ report }) => report?.complete);
  const failures = succeeded < 0 ? records.length : succeeded;
  const endOf = ({ finishedAt }: HarvestRecord): number => Math.min(Date.parse(finishedAt), Date.now());
  const success = records[succeeded];
  const regular = success ? endOf(success) + intervalDays * DAY_MS : 0;
  return failures === 0
    ? regular
    : Math.max(regular, endOf(last) + Math.min(DAY_MS, FIRST_RETRY_MS * 2 ** (failures - 1)));
}
