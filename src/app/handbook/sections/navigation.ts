import type { App } from '../../model/app.ts';
import type { ClientAction } from '../../model/pages/actions.ts';
import type { MenuItem, NavigationProfile } from '../../model/pages/navigation.ts';
import { translate } from '../../model/values.ts';
import { gather, isOwn, linkTo, orElse, type Phrase, table } from '../blocks.ts';
import type { Block } from '../content.ts';

const COLUMNS = ['Way in', 'Opens'];

export function navigation(app: App): Block[] {
  const profiles = app.contentNamed('Navigation', 'navigation')?.profiles ?? [];
  const menus = gather(app.ofKind('menu').filter(isOwn), (menu) =>
    table(`Menu ${menu.qualifiedName}`, COLUMNS, menuRows(app, app.contentOf(menu).items, [])),
  );
  return orElse(
    [...profiles.flatMap((profile) => table(profile.name, COLUMNS, profileRows(app, profile))), ...menus],
    'The model has no navigation.',
  );
}

function profileRows(app: App, { homes, signInPage, menu, bottomBar }: NavigationProfile): Phrase[][] {
  return [
    ...homes
      .filter(({ target }) => target)
      .map(({ role, kind, target }) => [role ? `Home of ${role}` : 'Home', linkTo(app, target, kind)]),
    ...(signInPage.target ? [['Sign-in', linkTo(app, signInPage.target, 'page')]] : []),
    ...menuRows(app, menu, ['Menu']),
    ...menuRows(app, bottomBar, ['Bottom bar']),
  ];
}

function menuRows(app: App, items: MenuItem[], above: string[]): Phrase[][] {
  return items.flatMap(({ caption, action, items: inner }) => {
    const path = [...above, translate(caption, app.language) || '(no caption)'];
    return inner.length > 0 ? menuRows(app, inner, path) : [[path.join(' › '), action && destinationOf(app, action)]];
  });
}

function destinationOf(app: App, action: ClientAction): Phrase {
  if (action.kind === 'show page' || action.kind === 'create object') return linkTo(app, action.page.target, 'page');
  if (action.kind === 'call microflow' || action.kind === 'call nanoflow') return linkTo(app, action.call.target);
  return action.kind === 'unknown' ? action.type : action.kind;
}
