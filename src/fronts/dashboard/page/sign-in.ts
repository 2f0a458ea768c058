import { byId, fill, part } from './dom.ts';
import { showProblem } from './feedback.ts';
import { currentToken, keepToken } from './token.ts';

const form = part('token-form');
const field = byId('token', HTMLInputElement);
const problem = part('token-problem');

/** What a header can carry. `fetch` throws on the rest, which would pass for a server that is down. */
const SENDABLE = /^[!-~\u00a1-\u00ff]+$/;

export function askForToken(): void {
  if (currentToken() !== undefined) showProblem(problem, 'The server did not accept that token.');
  keepToken(undefined);
  for (const dialog of document.querySelectorAll('dialog')) dialog.close();
  form.hidden = false;
  field.focus();
  field.select();
}

export function closeTokenForm(): void {
  form.hidden = true;
  field.value = '';
}

export function setUpSignIn(enter: () => void): void {
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    const token = field.value.trim();
    if (!SENDABLE.test(token)) return showProblem(problem, 'A token holds no spaces, and only Latin characters.');
    fill(problem);
    keepToken(token);
    enter();
  });
  part('sign-out').addEventListener('click', () => {
    keepToken(undefined);
    // Leaves nothing of what was shown in the page.
    location.reload();
  });
}
