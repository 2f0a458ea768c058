import { type Json, JsonFault, parseJsonWithLines } from './json.ts';
import type { Theme } from './theme.ts';

export interface DesignFile {
  file: string;
  /** The properties by widget type, or why they cannot be read. */
  json: Json | JsonFault;
}

/** The files that define design properties for the web, the team's own last. */
export function designFilesOf(theme: Theme): DesignFile[] {
  const { files, layout } = theme;
  if (layout.generation < 3) {
    const file = files.find(layout.settingsFile ?? '');
    const settings = parseJsonWithLines(files.textIfPresent(file ?? ''));
    const json = settings instanceof JsonFault ? undefined : settings.members?.get('designProperties');
    return file && json ? [{ file, json }] : [];
  }
  return files
    .matching(/^themesource\/[^/]+\/web\/design-properties\.json$/i)
    .map((file) => ({ file, json: parseJsonWithLines(files.text(file)?.trimEnd() || '{}') }))
    .sort((a, b) => Number(theme.isOwn(a.file)) - Number(theme.isOwn(b.file)));
}

export const memberText = (json: Json, name: string): string | undefined => json.members?.get(name)?.text;

/** Each definition, with the type of widget that it is for. */
export function definitionsIn({ json }: DesignFile): { widget: string; definition: Json }[] {
  if (json instanceof JsonFault) return [];
  return [...(json.members ?? [])].flatMap(([widget, { items = [] }]) =>
    items.map((definition) => ({ widget, definition })),
  );
}
