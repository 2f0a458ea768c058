import type { HarvestReport } from '../../../knowledge/model/harvest-report.ts';
import { api, type Status } from './api.ts';
import { fill, html, part } from './dom.ts';
import { emit } from './events.ts';
import { announce, loader, showProblem } from './feedback.ts';
import { countOf } from './format.ts';
import { offerVersions } from './search.ts';
import { changesOf, stateView } from './state-view.ts';
import { isolated, isUnavailable, setUnavailable } from './widgets.ts';

const POLL_MS = 2000;

const state = part('state');
const harvestButton = part('harvest');
let pollTimer: number | undefined;
let wasRunning = false;
let isRequesting = false;

function pollSoon(): void {
  window.clearTimeout(pollTimer);
  pollTimer = window.setTimeout(() => part('dashboard').hidden || loadState(), POLL_MS);
}

export const loadState = loader({
  content: state,
  problem: part('state-problem'),
  load(): Promise<Status> {
    // One failed request must not end the watch on a harvest.
    return api.status().catch((error: unknown): never => {
      if (wasRunning) pollSoon();
      throw error;
    });
  },
  show(status: Status): void {
    const { harvest, vectors, version, mendixVersions } = status;
    fill(state, ...stateView(status));
    fill(part('version'), version);
    showFaults(harvest.last?.report);
    offerVersions(mendixVersions);
    setUnavailable(harvestButton, harvest.running || isRequesting);
    if (harvest.running || vectors.running || isRequesting) pollSoon();
    const hasEnded = wasRunning && !harvest.running && !isRequesting;
    wasRunning = harvest.running;
    if (hasEnded) harvestEnded(harvest.last?.report);
  },
});

function showFaults(report: HarvestReport | undefined): void {
  const { problems = [], problemCount = 0 } = report ?? {};
  const cut = problems.length < problemCount && `, the first ${problems.length}`;
  part('harvest-faults').hidden = problemCount === 0;
  fill(part('harvest-fault-count'), `${countOf(problemCount, 'problem')} in the last harvest`, cut);
  fill(
    part('harvest-fault-list'),
    ...problems.map(({ where, what }) => html('li', {}, html('code', {}, isolated(where)), ' ', isolated(what))),
  );
}

function harvestEnded(report: HarvestReport | undefined): void {
  announce(report ? `The harvest has ended: ${changesOf(report)}.` : 'The harvest failed.');
  emit('knowledge-changed');
}

async function startHarvest(): Promise<void> {
  if (isUnavailable(harvestButton)) return;
  const problem = part('harvest-problem');
  fill(problem);
  isRequesting = true;
  setUnavailable(harvestButton, true);
  announce('The harvest has started.');
  // The reply can take many seconds, in which the status already shows progress.
  pollSoon();
  try {
    const result = await api.harvest();
    wasRunning = result.running;
    if (!result.running) harvestEnded(result);
  } catch (error) {
    wasRunning = false;
    announce('The harvest failed.');
    showProblem(problem, error);
  }
  isRequesting = false;
  setUnavailable(harvestButton, wasRunning);
  await loadState();
}

export function setUpHarvest(): void {
  harvestButton.addEventListener('click', startHarvest);
}
