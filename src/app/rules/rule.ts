/** The gravest first. */
export const SEVERITIES = ['error', 'warning', 'info'] as const;
export type Severity = (typeof SEVERITIES)[number];

/** What every rule says of itself, whether it checks elements or files. */
export interface Rule<Category extends string = string> {
  id: string;
  category: Category;
  severity: Severity;
  why: string;
  /** Absent if each of its problems has a fix of its own. */
  fix?: string;
  /** The name of a file in `practices/`. */
  practice: string;
  /** A page of the documentation, from the root of the site. */
  page: string;
}

/** What a rule has against one element or file. */
export interface Problem {
  message: string;
  /** The activity, member or widget. It is part of the fingerprint, so it holds no counts. */
  location?: string;
  /** The documentation of the part at fault and of the parts around it, which can suppress the problem too. */
  documentation?: string;
  /** Where this case is more or less grave than the rule's usual one. */
  severity?: Severity;
  /** In place of the rule's own. */
  fix?: string;
  /** The flows from the element down to the one that does the harm. */
  callPath?: string[];
}

export const urlOf = ({ page }: Rule): string => `https://docs.mendix.com/${page}/`;
