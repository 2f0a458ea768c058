import { type Element, isKind } from '../model/elements.ts';
import { FLOW_KINDS, type FlowKind } from '../model/flows/contents.ts';
import type { Module } from '../model/module.ts';
import type { OpenApp } from '../open-app.ts';
import { changedFlowPicture } from '../render/pictures/changes.ts';
import { type DomainModel, drawDomain } from '../render/pictures/domain.ts';
import { framed, type Change as Mark, type Picture } from '../render/pictures/picture.ts';
import { type Change, type Matching, matchApps } from './changes.ts';
import { domainChanges } from './domain-changes.ts';
import { allMarked, flowChanges } from './flow-changes.ts';

export interface ChangedPicture {
  kind: FlowKind | 'domain model';
  /** As the diff names the flow; of a domain model, its module. */
  name: string;
  change: Mark;
  /** Throws `CorruptUnit` if a side is damaged. */
  draw(): Picture;
}

/** An element before and after. One side is missing if it was added or removed. */
type Sides = [was: Element | undefined, is: Element | undefined];

const markOf = ([was, is]: Sides): Mark => (was && is ? 'changed' : is ? 'added' : 'removed');

/** A picture for each domain model and flow that `changes`, the diff of the two apps, touches. */
export function changedPictures(from: OpenApp, to: OpenApp, changes: Change[]): ChangedPicture[] {
  const matching = matchApps(from, to);
  const listed = new Set(
    changes.map(({ kind, name, change }) => `${kind} ${name} ${/^(added|removed)$/.test(change) ? change : 'changed'}`),
  );
  const isListed = ({ kind, qualifiedName }: Element, mark: Mark): boolean =>
    listed.has(`${kind} ${qualifiedName} ${mark}`);
  const all: Sides[] = [
    ...matching.pairs,
    ...matching.added.map((is): Sides => [undefined, is]),
    ...matching.removed.map((was): Sides => [was, undefined]),
  ];
  const flows = all.flatMap((sides): ChangedPicture[] => {
    const [element, change] = [sides[1] ?? sides[0], markOf(sides)];
    if (!element || !isKind(element, ...FLOW_KINDS) || !isListed(element, change)) return [];
    const { kind, qualifiedName: name } = element;
    return [{ kind, name, change, draw: (): Picture => flowPictureOf(`${change} ${kind} ${name}`, sides, matching) }];
  });
  const history = {
    counterparts: new Map(matching.pairs),
    renames: matching.renames,
    isChanged: (element: Element): boolean => isListed(element, 'changed'),
  };
  const domains = all.flatMap((sides): ChangedPicture[] => {
    const [element, change] = [sides[1] ?? sides[0], markOf(sides)];
    if (element?.kind !== 'module' || moduleOf(to, element)?.builtIn) return [];
    const merged = domainChanges(moduleOf(from, sides[0]) ?? EMPTY, moduleOf(to, sides[1]) ?? EMPTY, history);
    if (merged.changes.size === 0) return [];
    const draw = (): Picture =>
      framed(
        `${change} domain model of ${element.name}`,
        drawDomain((sides[1] ? to : from).model, merged.model, merged.changes),
      );
    return [{ kind: 'domain model', name: element.name, change, draw }];
  });
  return [...domains, ...flows];
}

const EMPTY: DomainModel = { entities: [], associations: [], annotations: [] };

function moduleOf({ model }: OpenApp, element: Element | undefined): Module | undefined {
  return model.modules.find(({ name }) => name === element?.name);
}

function flowPictureOf(label: string, [was, is]: Sides, { before, after }: Matching): Picture {
  const earlier = was && isKind(was, ...FLOW_KINDS) ? before.app.contentOf(was) : undefined;
  const later = is && isKind(is, ...FLOW_KINDS) ? after.app.contentOf(is) : undefined;
  const changes = earlier && later && flowChanges(earlier, later);
  // With nothing to mark, as when only its roles changed, the earlier state would tell nothing.
  const isSame = changes?.before.size === 0 && changes.after.size === 0;
  return changedFlowPicture(
    label,
    earlier && !isSame
      ? { app: before.app, flow: earlier, changes: changes?.before ?? allMarked(earlier, 'removed') }
      : undefined,
    later && { app: after.app, flow: later, changes: changes?.after ?? allMarked(later, 'added') },
  );
}
