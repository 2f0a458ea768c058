import { countOf } from '../../../platform/text.ts';
import type { Inventory } from '../../analysis/inventory/inventory.ts';
import type { App } from '../../model/app.ts';
import { code, linkTo, orElse, paragraph, table } from '../blocks.ts';
import type { Block } from '../content.ts';

export function marketplace(app: App, { modules, widgets, packages, jars }: Inventory): Block[] {
  const versions = new Map(packages.map(({ file, version }) => [file, version]));
  return [
    ...orElse(
      table(
        'Modules',
        ['Module', 'Version', 'In use'],
        modules.map(({ name, version, used }) => [linkTo(app, name, 'module'), version, used ? 'yes' : 'no']),
      ),
      'The app has no module from the Marketplace.',
    ),
    ...table(
      'Widgets in use',
      ['Widget', 'Version', 'Kind', 'Used in'],
      widgets.map(({ name, file, pluggable, documents }) => [
        name,
        versions.get(file ?? ''),
        pluggable ? 'pluggable' : 'Dojo',
        countOf(documents.length, 'document'),
      ]),
    ),
    ...paragraph(
      jars.length > 0 && [
        `It has ${countOf(jars.length, 'Java library', 'Java libraries')}, which `,
        code('mxpert inventory'),
        ' lists.',
      ],
    ),
  ];
}
