// The Java, scripts and styles that the rules search.

import { blanked } from '../../../../platform/text.ts';
import { readSource } from '../../../analysis/references/source-text.ts';
import { layoutOf } from '../../theme/layout.ts';
import { withoutComments } from '../../theme/sheet.ts';
import type { UpgradeContext } from '../context.ts';
import type { CodeFile } from './code-file.ts';
import { plainJava, plainScript } from './spelling.ts';

export function javaFiles({ sources }: UpgradeContext): CodeFile[] {
  return sources.flatMap(({ path, text }) =>
    text && path.endsWith('.java') ? codeFile(path, text, userCodeOf(text)) : [],
  );
}

export function actionScripts({ sources }: UpgradeContext): CodeFile[] {
  return sources.flatMap(({ path, text }) => (text && !path.endsWith('.java') ? codeFile(path, text) : []));
}

export function themeScripts({ theme }: UpgradeContext): CodeFile[] {
  const paths = theme?.matching(/^theme\/(?!native\/|styles\/native\/).*\.js$/i) ?? [];
  return paths.map((path) => codeFile(path, theme?.text(path) ?? ''));
}

function codeFile(path: string, whole: string, kept: string = whole): CodeFile {
  const { text, code } = readSource(path, kept);
  return (path.endsWith('.java') ? plainJava : plainScript)({ path, whole, text, code });
}

/** Studio Pro adds the import of CustomJavaAction to an action's file, and takes it out again. */
const USER_IMPORT = /^import (?!com\.mendix\.webui\.CustomJavaAction;)/;

/** Of a Java action Studio Pro keeps the imports and the two marked parts. It writes the rest anew for each version. */
function userCodeOf(java: string): string {
  if (!java.includes('// BEGIN USER CODE')) return java;
  let isKept = false;
  const lines = java.split('\n').map((line) => {
    if (/\/\/ (BEGIN|END) (USER|EXTRA) CODE/.test(line)) isKept = line.includes('// BEGIN');
    return isKept || USER_IMPORT.test(line) ? line : blanked(line);
  });
  return lines.join('\n');
}

/** The SCSS of the theme and of the modules, without Atlas's own. */
export function stylesBesideAtlas({ theme, app }: UpgradeContext): (CodeFile & { isOwn: boolean })[] {
  const layout = theme && layoutOf(theme, app);
  if (!layout) return [];
  return theme.matching(layout.sources).flatMap((path) => {
    const owner = layout.ownerOf(path);
    if (owner === 'atlas') return [];
    const whole = theme.text(path) ?? '';
    const text = withoutComments(whole);
    return { path, whole, text, code: text, isOwn: owner === 'project' };
  });
}

export function ownStyles(context: UpgradeContext): CodeFile[] {
  return context.once(stylesBesideAtlas).filter(({ isOwn }) => isOwn);
}
