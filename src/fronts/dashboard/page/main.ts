import { api, TokenNeeded } from './api.ts';
import { fill, part } from './dom.ts';
import { allowRemoval, loadEntries, setUpEntries } from './entries.ts';
import { on } from './events.ts';
import { showProblem } from './feedback.ts';
import { setUpReader } from './reader.ts';
import { setUpRemoval } from './removal.ts';
import { focusQuestion, setUpSearch } from './search.ts';
import { askForToken, closeTokenForm, setUpSignIn } from './sign-in.ts';
import { loadState, setUpHarvest } from './state.ts';
import { currentToken } from './token.ts';
import { loadUsage, setUpUsage } from './usage.ts';

const dashboard = part('dashboard');

function loadPanels(): void {
  void Promise.all([loadState(), loadEntries(), loadUsage()]);
}

async function enter(): Promise<void> {
  fill(part('start-problem'));
  try {
    const canWrite = await api.canWrite();
    const wasHidden = dashboard.hidden;
    closeTokenForm();
    allowRemoval(canWrite);
    part('harvest').hidden = !canWrite;
    part('read-only').hidden = canWrite;
    part('sign-out').hidden = currentToken() === undefined;
    part('controls').hidden = false;
    dashboard.hidden = false;
    if (wasHidden) focusQuestion();
    loadPanels();
  } catch (error) {
    // Refresh is the way to try again.
    part('controls').hidden = error instanceof TokenNeeded;
    showProblem(part('start-problem'), error);
  }
}

setUpSignIn(enter);
setUpSearch();
setUpReader();
setUpUsage();
setUpEntries();
setUpRemoval();
setUpHarvest();
part('refresh').addEventListener('click', enter);
on('asked', loadUsage);
on('knowledge-changed', loadPanels);
on('token-needed', () => {
  dashboard.hidden = true;
  part('controls').hidden = true;
  askForToken();
});
void enter();
