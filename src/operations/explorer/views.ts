// What each page of the explorer shows, as plain data. A server sends it as JSON, and the handbook stores it in files.
import type { Usage, Use } from '../../app/analysis/references/usages.ts';
import type { Block, Section } from '../../app/handbook/content.ts';
import type { UnreadPart } from '../../app/model/elements.ts';
import type { Picture } from '../../app/render/pictures/picture.ts';
import type { ModuleLinks } from '../../app/rules/review/facts/modules.ts';
import type { Scores } from '../../app/rules/review/score.ts';
import type { UpgradePlan } from '../../app/rules/upgrade/plan.ts';
import type { Severity } from '../../platform/findings.ts';

/** An element's address. */
export interface Target {
  kind: string;
  /** Qualified. */
  name: string;
}

export type ViewRequest =
  | { view: 'app' | 'overview' | 'modules' | 'access' | 'review' | 'search' }
  | { view: 'upgrade'; to?: string }
  | { view: 'contents'; name: string }
  | ({ view: 'element' | 'relations' } & Target);

export interface Views {
  app: AppView;
  contents: TreeEntry[];
  element: ElementView;
  relations: RelationsView;
  overview: OverviewView;
  modules: ModulesView;
  access: AccessView;
  review: ReviewView;
  upgrade: UpgradeView;
  search: SearchEntry[];
}

export interface Reply<Data = unknown> {
  data: Data;
  /** For each name in a text of `data`: the kinds of the elements that have it, the likeliest first. */
  links: Record<string, string[]>;
}

export interface AppView {
  name: string;
  mendixVersion: string;
  modules: { name: string; origin: 'app' | 'marketplace' | 'built in' }[];
  /** What belongs to no module. */
  shared: TreeEntry[];
  /** Shown above every page: that a merge is open. */
  notice?: string;
  incomplete: UnreadPart[];
}

export interface TreeEntry extends Target {
  folder: string[];
  excluded?: true;
}

/** What can be selected in a picture. */
export interface Part {
  title: string;
  /** Its line in the element's text, from 1. */
  line?: number;
  details: [label: string, value: string][];
  uses: Use[];
}

export interface WidgetNode {
  id?: string;
  /** A kind of widget or, without an id, a place for widgets such as `footer`. */
  title: string;
  name?: string;
  caption?: string;
  details?: string;
  children: WidgetNode[];
}

export interface ElementView extends Target {
  module?: string;
  folder: string[];
  owner?: Target;
  /** Such as `Excluded` or `Marketplace`. */
  marks: string[];
  documentation: string;
  text: string;
  /** The qualified names that the bare names in `text` stand for. */
  aliases: Record<string, string>;
  picture?: Picture;
  /** By the id of a shape in `picture`. */
  parts?: Record<string, Part>;
  widgets?: WidgetNode[];
  /** What a page has besides its widgets. */
  settings?: Part['details'];
  /** The kinds of the other elements that have this name. */
  namesakes: string[];
  incomplete: UnreadPart[];
}

export interface ShownFinding {
  /** Absent for a finding in a file. */
  target?: Target;
  /** A file, with its line. */
  file?: string;
  /** The activity or widget. */
  partId?: string;
  message: string;
  /** Present if it is not the group's. */
  fix?: string;
  note?: string;
}

/** The findings of one rule and severity. */
export interface FindingGroup {
  rule: string;
  title: string;
  category: string;
  severity: Severity;
  why: string;
  fix: string;
  url: string;
  findings: ShownFinding[];
}

export interface RelationsView {
  /** Absent if the review leaves the element's module out. */
  findings?: FindingGroup[];
  usedBy: Pick<Usage, 'from' | 'kind' | 'how' | 'places' | 'entryPoint' | 'excluded' | 'disabled'>[];
  uses: Use[];
  /** What the list of users does not tell, such as that nothing reaches the element. */
  notes: string[];
  access: Block[];
}

export interface OverviewView extends Scores {
  securityLevel: string;
  /** Of the team's own modules, and of all. */
  counts: { label: string; own: number; all: number }[];
  sections: Section[];
}

export interface ModulesView {
  picture: Picture;
  modules: ModuleLinks[];
}

export interface AccessCell {
  /** Some of the letters C, R, W and D. */
  rights: string;
  /** Those of the letters that every rule gives only under an XPath. */
  constrained?: string;
  /** The letters of what the role reaches past the rules. */
  past?: string;
}

export interface AccessView {
  notice: string;
  roles: { name: string; anonymous: boolean }[];
  /** `cells` has one for each role. */
  entities: { name: string; fromMarketplace: boolean; isStored: boolean; sensitive: string[]; cells: AccessCell[] }[];
  incomplete: UnreadPart[];
}

export interface ReviewView extends Scores {
  groups: FindingGroup[];
  notes: string[];
  incomplete: UnreadPart[];
}

export interface UpgradeView extends Pick<UpgradePlan, 'from' | 'to' | 'supported' | 'counts' | 'notChecked'> {
  steps: { title: string; why: string; url?: string; groups: FindingGroup[] }[];
}

export type SearchEntry = [kind: string, name: string, ...texts: string[]];
