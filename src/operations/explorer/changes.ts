import { type ChangedPicture, changedPictures } from '../../app/diff/pictures.ts';
import type { App } from '../../app/model/app.ts';
import { faultOf } from '../../app/mpr/unit.ts';
import type { Picture } from '../../app/render/pictures/picture.ts';
import { UserError } from '../../platform/errors.ts';
import { brief } from '../../platform/text.ts';
import { conflictsText, dataLossText, rightsText } from '../app/diff-lead-text.ts';
import { compareSides, type ProjectDiff } from '../app/diff-project.ts';
import { openSides } from '../app/diff-sides.ts';
import type { Context } from '../context.ts';
import { paragraphs } from '../reply.ts';
import { reviewGroups } from './findings.ts';
import { withLinks } from './links.ts';
import type { ChangesView, Revisions } from './live-views.ts';
import type { Reply, Target } from './views.ts';

/** Two revisions of an app. A page asks for the list of changes, and then for each picture that it shows. */
export interface Comparison extends Revisions {
  diff: ProjectDiff;
  pictures: ChangedPicture[];
}

export async function compare({ from, to }: Revisions, project_path: string, context: Context): Promise<Comparison> {
  const sides = await openSides({ from, to, project_path }, context);
  const diff = await compareSides(sides, context);
  return { from, to, diff, pictures: changedPictures(sides.before.app, sides.after.app, diff.changes) };
}

const keyOf = ({ kind, name }: Target): string => `${kind} ${name}`;

/** Names link to `current`, the app that the explorer shows. */
export function changesReply({ diff, pictures }: Comparison, current: App): Reply<ChangesView> {
  const drawn = new Set(pictures.map(keyOf));
  const listed = diff.changes.map(({ kind, name, change, text, previousName }) => ({
    kind,
    name,
    change,
    text,
    previousName,
    isDrawn: drawn.has(keyOf({ kind, name })),
  }));
  const domainModels = pictures
    .filter(({ kind }) => kind === 'domain model')
    .map(({ kind, name, change }) => ({ kind, name, change, text: '', isDrawn: true }));
  const view: ChangesView = {
    from: diff.from.label,
    to: diff.to.label,
    conflicts: conflictsText(diff.conflicts),
    consequences: paragraphs(rightsText(diff.rights), dataLossText(diff.dataLoss)),
    findings: reviewGroups(diff.findings),
    changes: [...domainModels, ...listed].sort((a, b) => Number(b.isDrawn) - Number(a.isDrawn)),
    incomplete: diff.incomplete,
  };
  return withLinks(view, current);
}

export function changedPicture({ pictures }: Comparison, target: Target): Picture {
  const picture = pictures.find((each) => keyOf(each) === keyOf(target));
  if (!picture) throw new UserError(`${brief(target.name, 200)} has no changes to draw.`, { kind: 'missing' });
  try {
    return picture.draw();
  } catch (error) {
    throw new UserError(`${picture.name} cannot be drawn: ${faultOf(error)}.`);
  }
}
