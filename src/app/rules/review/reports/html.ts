import { groupBy } from '../../../../platform/groups.ts';
import { countOf } from '../../../../platform/text.ts';
import { type Markup, markup, trusted } from '../../../render/markup.ts';
import { modulePicture } from '../../../render/pictures/modules.ts';
import { PICTURE_STYLE } from '../../../render/pictures/style.ts';
import type { Review } from '../review.ts';
import { CATEGORIES, type ReviewFinding, type ReviewRule } from '../rule.ts';

const STYLE = markup`
:root { color-scheme: light dark; --page: #fff; --ink: #1c2430; --faint: #5a6575; --line: #d5dae2; --panel: #f4f6f9;
  --error: #b3261e; --warning: #8a5a00; --info: #1f5fae; --good: #1d7a46 }
@media (prefers-color-scheme: dark) { :root { --page: #14181f; --ink: #e4e8ee; --faint: #9ba6b6; --line: #39424f;
  --panel: #1e242e; --error: #ff8a80; --warning: #f0bd5e; --info: #8ab8f5; --good: #6fd39b } }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 64rem; margin: 2rem auto; padding: 0 1rem; background: var(--page);
  color: var(--ink); overflow-wrap: anywhere }
h1 { margin-bottom: 0 } h2 { margin-top: 2rem } h2::first-letter, dt::first-letter { text-transform: uppercase }
a { color: var(--info) } small, .faint, dt { color: var(--faint) }
code { font-size: .9em; background: var(--panel); padding: 0 .2em; border-radius: 3px }
dl { display: flex; flex-wrap: wrap; gap: .75rem } dl div { flex: 1 0 7rem; padding: .75rem 1rem; background: var(--panel); border-radius: 8px }
dd { margin: 0; font-size: 2rem; font-weight: 600 }
.error { color: var(--error) } .warning { color: var(--warning) } .info { color: var(--info) } .good { color: var(--good) }
details { border-top: 1px solid var(--line); padding: .5rem 0 } summary { cursor: pointer }
summary b { display: inline-block; width: 4.5rem }
table { border-collapse: collapse; width: 100%; table-layout: fixed }
th, td { text-align: left; vertical-align: top; padding: .35rem .5rem; border-top: 1px solid var(--line) }
th:first-child { width: 5rem } th:nth-child(2) { width: 34% }
svg { display: block; max-width: 100%; height: auto; margin: auto }
@media print { details::details-content { content-visibility: visible } }
${trusted(PICTURE_STYLE)}`;

/** One page that loads nothing and runs no script. `notes` say what the review left out. */
export function htmlReport(review: Review, rulesRun: ReviewRule[], notes: string[]): string {
  const { name, mendixVersion, score, categoryScores, findings, dependencies } = review;
  const scores = Object.entries(score === null ? {} : { overall: score, ...categoryScores }).map(
    ([title, value]) => markup`<div><dt>${title}</dt><dd class="${toneOf(value)}">${value}</dd></div>`,
  );
  const nothingFound = markup`<p>No findings${review.complete ? '' : ' in what could be read'}.</p>`;
  const sections = CATEGORIES.filter((category) => rulesRun.some((rule) => rule.category === category)).map(
    (category) => {
      const byRule = groupBy(
        findings.filter((finding) => finding.category === category),
        ({ rule }) => rule,
      );
      return markup`<h2>${category}</h2>${byRule.size > 0 ? [...byRule.values()].map((all) => ruleSection(all, rulesRun)) : nothingFound}`;
    },
  );
  return markup`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Review of ${name}</title>
<style>${STYLE}</style>
<h1>Review of ${name}</h1>
<p class="faint">Mendix ${mendixVersion} · ${countOf(findings.length, 'finding')} in ${countOf(review.reviewedModules.length, 'module')} · ${score === null ? 'no score' : 'scores out of 100'}</p>
${!review.complete && markup`<p class="error"><strong>This review is incomplete: part of the app could not be read.</strong></p>`}
<dl>${scores}</dl>
${notes.map((note) => markup`<p class="faint">${note}</p>`)}
${sections}
<h2>Module dependencies</h2>
<p class="faint">An arrow points to the module that is used. Red, dashed arrows are part of a cycle; dashed modules are from the Marketplace.</p>
${trusted(modulePicture(dependencies).svg)}
</html>`.source;
}

function toneOf(score: number): string {
  if (score >= 80) return 'good';
  return score >= 50 ? 'warning' : 'error';
}

function ruleSection(findings: ReviewFinding[], rules: ReviewRule[]): Markup | undefined {
  const [first] = findings;
  if (!first) return undefined;
  const { rule, severity, why, fix, url, practice } = first;
  const rows = findings.map(
    (each) =>
      markup`<tr><td class="${each.severity}">${each.severity}</td><td>${each.element} <small>${each.kind}</small></td><td>${withCode(each.message)}</td></tr>\n`,
  );
  return markup`<details${severity === 'error' && markup` open`}>
<summary><b class="${severity}">${severity}</b> ${rules.find(({ id }) => id === rule)?.title} <small>${rule} · ${findings.length}</small></summary>
<p>${why} <strong>Fix:</strong> ${fix}</p>
<p><a href="${url}" rel="noreferrer">Documentation</a> · <code>mxpert read ${practice}</code></p>
<table><tr><th>Severity</th><th>Element</th><th>Finding</th></tr>${rows}</table>
</details>`;
}

function withCode(message: string): (Markup | string)[] {
  return message.split('`').map((part, index) => (index % 2 === 1 ? markup`<code>${part}</code>` : part));
}
