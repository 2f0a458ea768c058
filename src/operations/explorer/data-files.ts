// Where the handbook stores each view. The browser uses this too.
import { fileNameOf } from '../../app/handbook/file-names.ts';
import type { ViewRequest } from './views.ts';

/** A page that was opened from disk may not fetch, so each data file is a script that hands its views to this function. */
export const RECEIVER = 'mxpertViews';

/** An entity shares a file with its attributes, and an enumeration with its values, which saves thousands of files. */
export function fileOf(request: ViewRequest): string {
  if (!('name' in request)) return `data/${request.view}.js`;
  const [module = '', name] = request.name.split('.');
  if (request.view === 'contents') return `data/contents/${fileNameOf(module)}.js`;
  return `data/elements/${fileNameOf(module)}${name ? `/${fileNameOf(name)}` : ''}.js`;
}

export function keyOf(request: ViewRequest): string {
  return [request.view, 'kind' in request && request.kind, 'name' in request && request.name].filter(Boolean).join('/');
}
