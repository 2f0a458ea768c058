import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { LocalEmbedder } from '../../src/embedding/local-embedder.ts';
import { KnowledgeBase } from '../../src/knowledge/knowledge-base.ts';
import { SqliteStore } from '../../src/knowledge/store/sqlite-store.ts';
import { readSettings } from '../../src/platform/settings.ts';
import { tempFolder } from '../support/folders.ts';
import { git } from '../support/git.ts';
import { unpacked } from '../support/shared-data.ts';

export const DOCS = 'content/en/docs';
export const realDocs = () => join(unpacked('docs', 'mendix-docs.tar.xz'), 'mendix-docs');

/** A Hugo tree with some folders of the real documentation. */
export function realPages(...folders: string[]) {
  const tree = tempFolder();
  const fronts = folders.map((folder) => `${DOCS}/${folder.split('/')[0]}/_index.md`);
  for (const path of ['static', `${DOCS}/_index.md`, ...fronts, ...folders.map((folder) => `${DOCS}/${folder}`)]) {
    cpSync(join(realDocs(), path), join(tree, path), { recursive: true });
  }
  return tree;
}

/** One file of a Hugo tree, for `tempFolder`. */
export function page(url: string, title: string, body: string, more = '') {
  return { [`${DOCS}${url}_index.md`]: `---\ntitle: "${title}"\nurl: ${url}\n${more}\n---\n\n${body}\n` };
}

/** Made-up documentation of Mendix 10 and 11, with release notes in the form of the real ones. */
export function versionedDocs() {
  const notesOf10 = `## 10.24.2 {#10242}

**Release date: August 2, 2025**

## Fixes

* <a id="fix-wobble"></a>We fixed an issue where zorbs wobbled in a gallery. (Tickets 250001, 250002)

### Deprecations

* We deprecated square zorbs.

## 10.24.1 {#10241}

**Release date: July 1st, 2025**

### Improvements

* We made the zorb editor faster.

### Known Issues

* Zorbs wobble in a gallery. (Ticket 250001)
    * Fixed in [10.24.2](#fix-wobble).

## 10.24.0 {#10240}

**Release date: June 20, 2025**

### New Features

#### Inflatable Pages

You can now inflate a page.

### Fixes

* We fixed a crash in the toolbox. (Ticket 240123)`;
  const notesOf11 = `## 11.0.0 General Availability {#1100}

**Release date: June 26, 2025**

### Breaking Changes

* We removed the \`mx.gossip\` client API. Use \`console.log\` instead.

### Known Issues

* The debugger forgets its breakpoints.
    * Fixed in [11.2.0](/releasenotes/studio-pro/11.2/#fix) and [10.24.9](/releasenotes/studio-pro/10.24/#fix).

## 11.0.0 Beta 1

**Release date: April 1, 2025**

### Known Issues

* Nothing works yet.`;
  const settings = `Marked <text class="badge">LTS</text>.

[//]: # (The original is a slide)

## <a name="old-name"></a>Limits

| Name | Works |
| --- | --- |
| ZorbCount | {{< icon name="checkmark-circle-filled" >}} |
| <a id="ZorbSize"></a>ZorbSize | {{< icon name="alert-triangle-filled" >}} |

<a id="last"></a>

The last words.`;
  const storage = `## Introduction

Zorb storage was introduced in Mendix 10.21.

## Compact Zorbs

Choose compact zorbs to save a table.`;
  return tempFolder({
    ...page('/refguide/', 'Studio Pro 11 Guide', 'Welcome.'),
    ...page(
      '/refguide/settings/',
      'Runtime Settings',
      settings,
      'aliases:\n  - /refguide/Old+Settings.html\n  - /refguide/old-settings/',
    ),
    ...page(
      '/refguide/upgrading-from-10-to-11/',
      'Upgrading from Mendix Studio Pro 10 to 11',
      'Back up your app first.',
    ),
    ...page('/refguide10/zorb-storage/', 'Zorb Storage', storage),
    ...page('/refguide10/gossip/', 'Client Basics', 'The client shows pages, and its API logs them.'),
    ...page('/addons/tester/upgrade/', 'Upgrade Steps', 'How to upgrade to the new version of the add-on.'),
    ...page('/support/ticket/', 'Submit a Support Request', 'Open a ticket, and keep the ticket number.'),
    ...page(
      '/appstore/widgets/zorb-picker/',
      'Zorb Picker',
      'This widget is a handy way to pick. Get [Zorb Picker](https://marketplace.mendix.com/link/component/27/).',
      'deprecated: true',
    ),
    ...page('/releasenotes/studio-pro/10.24/', '10.24', notesOf10, 'lts: true'),
    ...page('/releasenotes/studio-pro/11.0/', '11.0', notesOf11),
  });
}

const opened: { close(): Promise<void> }[] = [];
afterAll(async () => {
  for (const part of opened) await part.close();
});

/** A knowledge base in this process, on a new home folder, offline and without a model unless told otherwise. */
export function newKnowledge(variables: Record<string, string> = {}) {
  const env = { MXPERT_HOME: tempFolder(), MXPERT_OFFLINE: '1', ...variables };
  const settings = readSettings(env);
  const store = new SqliteStore(join(env.MXPERT_HOME, 'knowledge.db'));
  const embedder = settings.embeddings === 'none' ? undefined : new LocalEmbedder(settings, { inBackground: false });
  const base = new KnowledgeBase({ settings, store, embedder, serving: false });
  opened.push(base);
  return {
    env,
    settings,
    base,
    store,
    harvest: (from: string, options = {}) =>
      base.harvest({ from, sources: [], dryRun: false, prune: false, ...options }).done,
    ask: (text: string, options = {}) =>
      base.ask({ text, limit: 5, detail: 'basic', mode: 'hybrid', origin: 'docs', ...options }),
    pages: async () => store.pages((await store.pageHeads()).map(({ url }) => url)),
  };
}

export function commitAll(folder: string, branch: string) {
  git(folder, 'init');
  git(folder, 'config', 'uploadpack.allowFilter', 'true');
  git(folder, 'checkout', '-B', branch);
  git(folder, 'add', '--all');
  git(folder, 'commit', '-m', 'Change the pages');
}

export const pathsOf = (items: { url: string }[]) => items.map(({ url }) => new URL(url).pathname);
