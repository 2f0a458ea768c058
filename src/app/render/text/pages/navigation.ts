import type { MenuItem, NavigationProfile } from '../../../model/pages/navigation.ts';
import { after, bracketed, commas, indent, present, section, type Wording, words } from '../phrases.ts';
import { captionText, expressionText, optionsText } from '../values.ts';
import { actionText, pageCallText } from './actions.ts';
import { iconText } from './widgets.ts';

export function menuLines(items: readonly MenuItem[], wording: Wording): string[] {
  return items.flatMap((item) => [
    words(
      captionText(item.caption, wording) || '(no caption)',
      bracketed(
        commas(
          wording.styling && iconText(item.icon),
          after('alternative text', captionText(item.alternativeText, wording)),
        ),
      ),
      after('->', actionText(item.action, wording)),
    ),
    ...indent(menuLines(item.items, wording)),
  ]);
}

export function profileLines(profile: NavigationProfile, wording: Wording): string[] {
  const { name, type } = profile;
  const offline = profile.offlineEntities.map(({ entity, mode, xpath, options }) =>
    words(entity, mode, expressionText(xpath), bracketed(optionsText(options))),
  );
  return [
    commas(words('profile', name, type !== name && bracketed(type)), optionsText(profile.options)),
    ...indent([
      ...profile.homes.map(({ role, target }) => `${words('home', after('for', role))}: ${target}`),
      ...present([
        after('title:', captionText(profile.title, wording)),
        after('sign-in page:', pageCallText(profile.signInPage, wording)),
        after('not found:', profile.notFound),
      ]),
      ...section('menu', menuLines(profile.menu, wording)),
      ...section('bottom bar', menuLines(profile.bottomBar, wording)),
      ...section('offline entities', offline),
    ]),
  ];
}
