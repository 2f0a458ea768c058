import { posix } from 'node:path';
import { Parser } from 'htmlparser2';
import * as z from 'zod';
import { brief } from '../../../platform/text.ts';
import { type Archive, MAX_DESCRIPTORS_MB, readArchive } from '../../mpr/library-files.ts';

/** An .mpk in the app's `widgets` folder. */
export interface WidgetPackage {
  file: string;
  name: string;
  version: string;
  widgets: PackagedWidget[];
  /** Whether it has an ES module, which is what the React client loads. */
  hasEsModule: boolean;
  /** The npm packages in its bundle, if it lists them. */
  bundles: { name: string; version: string }[];
  /** Why it could not be read. Its name is then that of its file. */
  fault?: string;
}

export interface PackagedWidget {
  id: string;
  name: string;
  pluggable: boolean;
  native: boolean;
  properties: { key: string; type: string; topLevel: boolean; allowsUpload: boolean }[];
}

interface Tag {
  name: string;
  attributes: Record<string, string | undefined>;
  text: string;
  parent: Tag | undefined;
  /** Whether a `property` is among the tags around it. */
  inProperty: boolean;
  depth: number;
}

const DESCRIPTORS = /\.xml$|^dependencies\.json$/i;
/** The parser takes quadratic time in the depth. A widget's XML has about ten levels. */
const MAX_DEPTH = 100;
const Bundles = z.array(z.record(z.string(), z.object({ version: z.string() })));

export function readWidgetPackage(folder: string, file: string): WidgetPackage {
  const unread = { file, name: posix.parse(file).name, version: '', widgets: [], hasEsModule: false, bundles: [] };
  const { value: archive, fault } = readArchive(folder, file, DESCRIPTORS, MAX_DESCRIPTORS_MB);
  if (!archive) return { ...unread, fault };
  try {
    return { ...unread, ...contentsOf(archive, unread.name) };
  } catch (error) {
    if (error instanceof RangeError) return { ...unread, fault: error.message };
    throw error;
  }
}

function contentsOf(archive: Archive, fileName: string): Partial<WidgetPackage> {
  const texts = new Map([...archive.texts].map(([path, text]) => [path.toLowerCase(), text]));
  const manifest = tagsIn(texts.get('package.xml') ?? '');
  const module = manifest.find(({ name }) => name === 'clientModule');
  if (!module) return { fault: 'it has no package.xml of a widget' };
  const paths = manifest.flatMap(({ name, attributes }) => (name === 'widgetFile' ? (attributes.path ?? []) : []));
  const keys = new Set(paths.map((path) => posix.normalize(path.replaceAll('\\', '/')).toLowerCase()));
  return {
    name: brief(module.attributes.name || fileName),
    version: brief(module.attributes.version ?? ''),
    widgets: [...keys].flatMap((key) => widgetIn(texts.get(key) ?? '') ?? []),
    hasEsModule: archive.paths.some((path) => path.endsWith('.mjs')),
    bundles: bundlesIn(texts.get('dependencies.json') ?? '[]'),
  };
}

export function technologyOf({ widgets }: WidgetPackage): 'pluggable' | 'dojo' | undefined {
  if (widgets.length === 0) return undefined;
  return widgets.every(({ pluggable }) => pluggable) ? 'pluggable' : 'dojo';
}

function widgetIn(xml: string): PackagedWidget | undefined {
  const [root, ...tags] = tagsIn(xml);
  const id = root?.attributes.id;
  if (!id) return undefined;
  return {
    id,
    name: brief(tags.find(({ name, parent }) => name === 'name' && parent === root)?.text.trim() || id),
    pluggable: root.attributes.pluginWidget === 'true',
    native: root.attributes.supportedPlatform === 'Native',
    properties: tags
      .filter(({ name }) => name === 'property')
      .map(({ attributes: { key = '', type = '', allowUpload }, inProperty }) => ({
        key,
        type,
        topLevel: !inProperty,
        allowsUpload: allowUpload === 'true',
      })),
  };
}

/** In the order of the text. */
function tagsIn(xml: string): Tag[] {
  const tags: Tag[] = [];
  let open: Tag | undefined;
  const handlers = {
    onopentag(name: string, attributes: Tag['attributes']): void {
      const inProperty = open !== undefined && (open.inProperty || open.name === 'property');
      open = { name, attributes, text: '', parent: open, inProperty, depth: (open?.depth ?? 0) + 1 };
      if (open.depth > MAX_DEPTH) throw new RangeError(`its XML has more than ${MAX_DEPTH} levels`);
      tags.push(open);
    },
    ontext(text: string): void {
      if (open) open.text += text;
    },
    onclosetag(): void {
      open = open?.parent;
    },
  };
  new Parser(handlers, { xmlMode: true }).end(xml);
  return tags;
}

/** The list is a courtesy of Mendix's build tools, so one in another form is no fault of the widget. */
function bundlesIn(json: string): WidgetPackage['bundles'] {
  try {
    const entries = Bundles.parse(JSON.parse(json)).flatMap((each) => Object.entries(each));
    return entries.map(([name, { version }]) => ({ name, version }));
  } catch {
    return [];
  }
}
