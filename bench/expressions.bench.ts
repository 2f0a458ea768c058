// `--app=PATH`, any number of times, measures those apps in place of the ten.

import { basename } from 'node:path';
import { expressionsIn } from '../src/app/analysis/expressions/expressions.ts';
import { check, checkAmong } from '../src/app/language/check.ts';
import { NO_APP, variablesOf } from '../src/app/language/schema.ts';
import { replaced } from '../src/app/language/syntax/rewrite.ts';
import { LANGUAGES } from '../src/app/language/syntax/tree.ts';
import { verdictOn } from '../src/app/language/verdict.ts';
import { AppLibrary } from '../src/app/library.ts';
import { reviewApp } from '../src/app/rules/review/review.ts';
import { MISTAKES } from '../test/app/language/mistakes.ts';
import { inShop } from '../test/app/language/shop.ts';
import { REAL_APPS, realApp } from '../test/app/support.ts';
import { hasSharedData } from '../test/support/shared-data.ts';
import { documentedExamples } from './expressions/examples.ts';
import { FAULTS, type Sample } from './expressions/faults.ts';
import { printHeading, printTable, verdict } from './measure.ts';
import { flags } from './run.ts';

const PLANTED_PER_KIND = 200;
const share = (part: number, whole: number) => `${((100 * part) / whole).toFixed(1)}%`;
const oneLine = (text: string) => `\`${text.replace(/\s+/g, ' ').replaceAll('|', '\\|').slice(0, 90)}\``;

function realTexts(paths: string[]): Sample[] {
  const rows: (string | number)[][] = [];
  const complaints: string[][] = [];
  const row = (name: string, samples: Sample[]) => [
    name,
    ...LANGUAGES.map((language) => samples.filter((each) => each.language === language).length),
    samples.filter(({ faults }) => faults.length > 0).length,
    share(samples.filter(({ isFullyTyped }) => isFullyTyped).length, samples.length),
  ];
  const all = paths.flatMap((path) => {
    const app = new AppLibrary().open(path).model;
    const samples = app.elements.flatMap((element) =>
      (element.excluded ? [] : expressionsIn(app, element)).map((placed) => {
        const checked = checkAmong(placed.text, placed.language, placed.environments);
        for (const { message } of checked.faults)
          complaints.push([element.qualifiedName, oneLine(placed.text), message]);
        return { ...placed, ...checked };
      }),
    );
    rows.push(row(basename(path), samples));
    return samples;
  });
  printTable(
    'Real texts',
    ['App', 'Expressions', 'XPath', 'OQL', 'Complaints', 'Fully typed'],
    [...rows, row('All', all)],
  );
  if (complaints.length > 0) printTable('Complaints', ['Element', 'Text', 'Message'], complaints);
  return all.filter(({ faults }) => faults.length === 0);
}

/** Evenly spaced over all the places where a fault could be planted, so that every run plants the same. */
function spread<Item>(items: Item[], count: number): Item[] {
  const step = Math.max(1, items.length / count);
  return Array.from({ length: Math.min(count, items.length) }, (_, index) => items[Math.floor(index * step)]);
}

function plantedFaults(samples: Sample[]): void {
  const total = { planted: 0, caught: 0, placed: 0 };
  const rows = Object.entries(FAULTS).map(([kind, plant]) => {
    const places = samples.flatMap((sample) => plant(sample).map((edit) => ({ sample, edit })));
    const changes = places.filter(({ sample, edit }) => sample.text.slice(edit.start, edit.end) !== edit.text);
    const results = spread(changes, PLANTED_PER_KIND).map(({ sample, edit }) => {
      const text = replaced(sample.text, edit, edit.text);
      const [first] = checkAmong(text, sample.language, sample.environments).faults;
      // White space between the edit and the span does not count.
      const start = text.slice(0, edit.start).trimEnd().length;
      const end = text.length - text.slice(edit.start + edit.text.length).trimStart().length;
      const isPlaced = first !== undefined && first.start <= end && first.end >= start;
      if (!isPlaced && flags.misses) {
        console.log(kind, sample.purpose, oneLine(text.slice(Math.max(0, edit.start - 40))), first?.message ?? '');
      }
      return { isCaught: first !== undefined, isPlaced };
    });
    const [caught, placed] = [
      results.filter((each) => each.isCaught).length,
      results.filter((each) => each.isPlaced).length,
    ];
    total.planted += results.length;
    total.caught += caught;
    total.placed += placed;
    return [kind, results.length, caught, placed];
  });
  const { planted, caught, placed } = total;
  rows.push([
    'All',
    planted,
    share(caught, planted),
    `${share(placed, planted)} (97%: ${verdict(placed >= 0.97 * planted)})`,
  ]);
  printTable('Planted faults', ['Kind', 'Planted', 'Caught', 'First problem at the edit'], rows);
}

function mistakes(): void {
  const rows = LANGUAGES.map((language) => {
    const repairs = MISTAKES[language].map(([wrong, right]) => ({ right, ...verdictOn(wrong, language, [inShop()]) }));
    const valid = repairs.filter(({ corrected }) => corrected !== undefined);
    return [language, repairs.length, valid.length, valid.filter(({ corrected, right }) => corrected === right).length];
  });
  printTable("A language model's mistakes", ['Language', 'Mistakes', 'Valid after the suggestions', 'As meant'], rows);
}

function examples(): void {
  const all = documentedExamples();
  const environment = { schema: NO_APP, variables: variablesOf(new Map(), false) };
  const refused = all.flatMap(({ page, language, text }) => {
    const [first] = check(text, language, environment).faults;
    return first ? [[page, oneLine(text), first.message.slice(0, 70)]] : [];
  });
  printTable(
    `Of ${all.length} examples in the reference guide, ${refused.length} are refused`,
    ['Page', 'Example', 'Why'],
    refused,
  );
}

function speed(): void {
  const cpuOf = (work: () => unknown) => {
    const before = process.cpuUsage();
    work();
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1000;
  };
  const open = new AppLibrary().open(realApp('wallet-mx11'));
  const rest = cpuOf(() =>
    reviewApp(open, { includeMarketplace: true, rules: { 'invalid-expression': { off: true } } }),
  );
  const own = cpuOf(() => reviewApp(open, { includeMarketplace: true, rule: 'invalid-expression' }));
  printTable(
    'The review of wallet-mx11, Marketplace modules included, in CPU ms',
    ['All other rules', 'Then `invalid-expression`', 'Ratio (at most 1)'],
    [[rest.toFixed(0), own.toFixed(0), `${(own / rest).toFixed(2)} ${verdict(own <= rest)}`]],
  );
}

if (hasSharedData) {
  const given = flags.app;
  printHeading('Expressions, XPath and OQL');
  // First, while the checker's code is still cold.
  if (given.length === 0) speed();
  plantedFaults(realTexts(given.length > 0 ? given : REAL_APPS.map(realApp)));
  if (given.length === 0) {
    mistakes();
    examples();
  }
}
