import { AppLibrary } from '../src/app/library.ts';
import { isDocument } from '../src/app/model/kinds.ts';
import { describe } from '../src/app/render/text/describe.ts';
import { REAL_APPS, realApp } from '../test/app/support.ts';
import { hasSharedData } from '../test/support/shared-data.ts';
import { printHeading, printTable, verdict } from './measure.ts';
import { flags } from './run.ts';

function coverage(apps: string[]): void {
  const counts = { activity: [0, 0], step: [0, 0], widget: [0, 0], document: [0, 0] };
  for (const path of apps) {
    const { model } = new AppLibrary().open(path);
    for (const element of model.elements.filter(({ module }) => !module?.builtIn)) {
      counts.document[0] += Number(isDocument(element));
      for (const { sort, generic } of describe(model, element).worded) {
        counts[sort][0] += Number(sort !== 'document');
        counts[sort][1] += Number(generic);
      }
    }
  }
  const rows = Object.entries(counts).map(([sort, [all, generic]]) => [
    sort,
    all,
    generic,
    verdict(generic < all / 100),
  ]);
  printTable(`The generic form in ${apps.length} apps`, ['', 'Worded', 'Generic', 'Under 1%'], rows);
}

const otherApps = flags.app;
if (otherApps.length > 0) coverage(otherApps);
else if (hasSharedData) {
  printHeading('Reading apps');
  coverage(REAL_APPS.map(realApp));
}
