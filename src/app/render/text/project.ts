import { homePagesOf, profilesOf } from '../../model/versions.ts';
import type { ModelNode } from '../../mpr/node.ts';
import { wordClientAction } from './page-actions.ts';
import { after, choice, expression, indent, present, section, template, type Wording, words } from './phrases.ts';

export function menuItems(holder: ModelNode | undefined, wording: Wording): string[] {
  return (holder?.children('Items') ?? []).flatMap((item) => [
    words(
      template(item.child('Caption'), wording) || '(no caption)',
      after('->', wordClientAction(item.child('Action'), wording)),
    ),
    ...indent(menuItems(item, wording)),
  ]);
}

export function navigation(node: ModelNode, wording: Wording): string[] {
  return profilesOf(node).flatMap(({ name, node: profile }) => {
    const notFound = profile.child('NotFoundHomepage');
    const bottomBar = profile
      .children('BottomBarItems')
      .map((item) =>
        words(
          template(item.child('Caption'), wording),
          '->',
          item.string('Page') || wordClientAction(item.child('Action'), wording),
        ),
      );
    const offline = profile
      .children('OfflineEntityConfigs')
      .map((config) =>
        words(config.string('Entity'), choice(config, 'SyncMode'), expression(config.string('Constraint'))),
      );
    return [
      `profile ${name}`,
      ...indent([
        ...homePagesOf(profile).map(({ role, target }) => `${words('home', after('for', role))}: ${target}`),
        ...present([
          after('sign-in page:', profile.child('LoginPageSettings')?.string('Form')),
          after('not found:', notFound?.string('Page') || notFound?.string('Microflow')),
        ]),
        ...section('menu', menuItems(profile.child('Menu'), wording)),
        ...section('bottom bar', bottomBar),
        ...section('offline entities', offline),
      ]),
    ];
  });
}
