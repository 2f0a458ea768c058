import type * as shared from '../../platform/findings.ts';

export { type Problem, SEVERITIES, type Severity } from '../../platform/findings.ts';

/** A rule for a Mendix app, which also says where to read more. */
export interface Rule<Category extends string = string> extends shared.Rule<Category> {
  /** The name of a file in `practices/`. */
  practice: string;
  /** A page of the documentation, from the root of the site. */
  page: string;
}

export const urlOf = ({ page }: Pick<Rule, 'page'>): string => `https://docs.mendix.com/${page}/`;
