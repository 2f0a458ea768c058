import type { Entry } from '../../../knowledge/model/entry.ts';
import { api } from './api.ts';
import { byId, fill, part } from './dom.ts';
import { emit } from './events.ts';
import { announce, showProblem } from './feedback.ts';
import { isolated, isUnavailable, setUnavailable } from './widgets.ts';

const dialog = byId('removal', HTMLDialogElement);
const problem = part('removal-problem');
const confirm = part('removal-confirm');
let chosen: Entry | undefined;

export function confirmRemoval(entry: Entry): void {
  chosen = entry;
  fill(part('removal-title'), entry.title);
  fill(problem);
  dialog.showModal();
  part('removal-cancel').focus();
}

async function remove(): Promise<void> {
  if (!chosen || isUnavailable(confirm)) return;
  setUnavailable(confirm, true);
  try {
    const { title } = await api.forget(chosen.id);
    dialog.close();
    // The button that had the focus goes with its entry.
    part('entries-heading').focus();
    announce('Removed “', isolated(title), '”.');
    emit('knowledge-changed');
  } catch (error) {
    showProblem(dialog.open ? problem : part('entries-problem'), error);
  } finally {
    setUnavailable(confirm, false);
  }
}

export function setUpRemoval(): void {
  confirm.addEventListener('click', remove);
  part('removal-cancel').addEventListener('click', () => dialog.close());
}
