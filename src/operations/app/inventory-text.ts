import type { Inventory, UsedWidget } from '../../app/analysis/inventory/inventory.ts';
import type { Jar } from '../../app/analysis/inventory/jars.ts';
import { countOf } from '../../platform/text.ts';
import { paragraphs } from '../reply.ts';
import { gapWarning } from './shared.ts';

export interface InventoryResult extends Inventory {
  /** The bill of materials, unless it went to a file. */
  report?: string;
  written?: string;
}

const CLIENTS = { dojo: 'Dojo client', migration: 'React client in migration mode', react: 'React client' };
const MOST_DOCUMENTS = 3;

const joined = (separator: string, ...parts: (string | false | undefined)[]): string =>
  parts.filter(Boolean).join(separator);

export function inventoryText(inventory: InventoryResult): string {
  const { name, mendixVersion, javaVersion, client, atlasVersion, modules, packages, widgets, jars, written } =
    inventory;
  const packageLines = packages.map(({ file, name, version, fault }) => {
    const used = widgets.filter((widget) => widget.file === file);
    const state = fault ? 'unreadable' : used.length === 0 && 'unused';
    return [
      joined(': ', `- ${joined(' ', name, version)} (${file})`, state),
      ...used.map((widget) => `  - ${widgetText(widget)}`),
    ].join('\n');
  });
  return paragraphs(
    `# Inventory of ${name}`,
    `${joined(', ', `Mendix ${mendixVersion}`, javaVersion !== undefined && `Java ${javaVersion}`, client && CLIENTS[client], atlasVersion && `Atlas ${atlasVersion}`)}.`,
    gapWarning(inventory.incomplete),
    section(
      'Marketplace modules',
      modules.map(({ name, version, used }) => joined(': ', `- ${joined(' ', name, version)}`, !used && 'unused')),
    ),
    section('Widget packages', packageLines),
    section(
      'Widgets without a package',
      widgets.filter(({ file }) => !file).map((widget) => `- ${widgetText(widget)}`),
    ),
    section('Java libraries', jars.map(jarLine)),
    written && `Wrote ${written}.`,
  );
}

function section(title: string, lines: string[]): string | false {
  return lines.length > 0 && [`## ${title} (${lines.length})`, ...lines].join('\n');
}

function widgetText({ name, pluggable, count, documents }: UsedWidget): string {
  const more = documents.length > MOST_DOCUMENTS && `${documents.length - MOST_DOCUMENTS} more`;
  return `${name}, ${pluggable ? 'pluggable' : 'Dojo'}: ${countOf(count, 'use')} in ${joined(', ', ...documents.slice(0, MOST_DOCUMENTS), more)}`;
}

function jarLine({ group, artifact, version, file, managed, neededBy, doubled }: Jar): string {
  const notes = joined('; ', doubled && 'doubled', neededBy.length > 0 && `for ${neededBy.join(', ')}`);
  return joined(': ', `- ${joined(' ', joined(':', group, artifact), version)} (${managed ? 'managed' : file})`, notes);
}
