import { SEVERITIES } from '../../../../platform/findings.ts';
import { VERSION } from '../../../../platform/version.ts';
import { type Severity, urlOf } from '../../rule.ts';
import type { Review } from '../review.ts';
import type { ReviewRule } from '../rule.ts';

const LEVELS: Record<Severity, string> = { error: 'error', warning: 'warning', info: 'note' };
/** Scores that GitHub shows as high, medium and low. Without one it does not list a result as a security alert. */
const SECURITY_SCORES: Record<Severity, string> = { error: '8.0', warning: '5.0', info: '2.0' };

/** In a SARIF message, brackets make a link and braces a placeholder. */
const plain = (text: string): { text: string } => ({ text: text.replace(/[[\]\\]/g, '\\$&').replace(/[{}]/g, '$&$&') });

/** SARIF 2.1.0. A model has no lines, so each result is on the app's file, with the element as its logical place. */
export function sarifReport(review: Review, rules: ReviewRule[], appPath: string, failure: string | undefined): string {
  // No region: given a line, GitHub's upload action hashes it, and warns for each result that has a fingerprint of its own.
  const physicalLocation = {
    artifactLocation: { uri: appPath.split(/[\\/]/).map(encodeURIComponent).join('/'), uriBaseId: '%SRCROOT%' },
  };
  const notifications = [
    ...(failure ? [{ level: 'error', message: plain(failure) }] : []),
    ...review.incomplete.map(({ what, why }) => ({ level: 'warning', message: plain(`Not read: ${what} (${why}).`) })),
    ...review.withheld.map(({ rule, why }) => ({ level: 'warning', message: plain(`${rule} is withheld: ${why}.`) })),
  ];
  const run = {
    tool: {
      driver: {
        name: 'mxpert',
        version: VERSION,
        rules: rules.map((rule) => ({
          id: rule.id,
          shortDescription: { text: rule.title },
          fullDescription: { text: rule.why },
          help: { text: `${rule.why} ${rule.fix}` },
          helpUri: urlOf(rule),
          defaultConfiguration: { level: LEVELS[rule.severity] },
          properties: {
            tags: [rule.category],
            practice: `practice:${rule.practice}`,
            'security-severity': rule.category === 'security' ? SECURITY_SCORES[gravest(rule, review)] : undefined,
          },
        })),
      },
    },
    invocations: [
      {
        executionSuccessful: failure === undefined,
        toolExecutionNotifications: notifications,
      },
    ],
    results: review.findings.map(({ rule, severity, element, kind, message, fix, fingerprint }) => ({
      ruleId: rule,
      ruleIndex: rules.findIndex(({ id }) => id === rule),
      level: LEVELS[severity],
      message: plain(`${element}: ${message} ${fix}`),
      locations: [{ physicalLocation, logicalLocations: [{ fullyQualifiedName: element, kind }] }],
      // GitHub tells results apart by the second key alone.
      partialFingerprints: { 'mxpert/v1': fingerprint, primaryLocationLineHash: fingerprint },
    })),
    properties: { complete: review.complete, score: review.score, categoryScores: review.categoryScores },
  };
  return JSON.stringify(
    { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] },
    null,
    2,
  );
}

/** GitHub takes a security alert's severity from its rule, while settings and exposure change that of a finding. */
function gravest(rule: ReviewRule, { findings }: Review): Severity {
  const found = new Set(findings.filter((finding) => finding.rule === rule.id).map(({ severity }) => severity));
  return SEVERITIES.find((severity) => found.has(severity)) ?? rule.severity;
}
