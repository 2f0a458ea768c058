import { csvOf } from '../../../platform/csv.ts';
import type { AccessReport } from './report.ts';
import { type AccessRow, rowsOf } from './rows.ts';

const COLUMNS = ['user_role', 'element', 'member', 'access', 'xpath', 'granted_by', 'sensitivity'];

/** One right a row. The first five columns are those of the catalog's `permissions`. */
export function accessCsv(report: AccessReport): string {
  const rows = rowsOf(report).filter((row) => isAbout(report, row));
  return csvOf(
    COLUMNS,
    rows.map(({ role, element, member, access, xpath, by, beyondRules }) => [
      role,
      element,
      member ?? null,
      beyondRules ? `${access} beyond rules` : access,
      xpath ?? null,
      by ?? null,
      member && Object.hasOwn(report.sensitive[element] ?? {}, member)
        ? (report.sensitive[element]?.[member] ?? null)
        : null,
    ]),
  );
}

function isAbout({ element }: AccessReport, row: AccessRow): boolean {
  if (!element) return true;
  if (!('entity' in element)) return row.element === element.name;
  const entities = [element.entity, ...element.specializations, ...(row.beyondRules ? element.lineage : [])];
  const fitsMember =
    !element.member || (row.member ? row.member === element.member : row.beyondRules && row.access === 'read');
  return entities.includes(row.element) && Boolean(fitsMember);
}
