import type { VNode } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Button, type Parent, Problem } from './basics.tsx';
import { onSubmit } from './hooks.ts';

interface DialogProps extends Parent {
  title: string;
  class?: string;
  aside?: VNode;
  /** Asks its owner to stop showing it. */
  onClose(): void;
}

/** Modal for as long as it is shown. The focus then returns to where it was. */
export function Dialog({ title, aside, onClose, children, ...attributes }: DialogProps): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const { current } = dialog;
    current?.showModal();
    return (): void => current?.close();
  }, []);
  const onCancel = (event: Event): void => {
    event.preventDefault();
    onClose();
  };
  return (
    <dialog ref={dialog} aria-labelledby={id} onCancel={onCancel} {...attributes}>
      <div class="heading">
        <h2 id={id} dir="auto">
          {title}
        </h2>
        {aside}
      </div>
      {children}
    </dialog>
  );
}

interface FormDialogProps extends DialogProps {
  action: string;
  isDangerous?: boolean;
  /** A failure is shown in the dialog, which keeps what was typed. */
  submit(fields: Record<string, string>): Promise<void>;
}

export function FormDialog({ action, isDangerous, submit, children, ...dialog }: FormDialogProps): VNode {
  const [state, setState] = useState<{ isBusy?: boolean; error?: unknown }>({});
  const send = onSubmit((fields) => {
    if (state.isBusy) return;
    setState({ isBusy: true });
    submit(fields).catch((error: unknown) => setState({ error }));
  });
  return (
    <Dialog {...dialog}>
      <form class="fields" onSubmit={send}>
        {children}
        <Problem error={state.error} />
        <div class="row end">
          <Button onClick={dialog.onClose}>Cancel</Button>
          <button type="submit" class={isDangerous ? 'danger' : 'primary'} aria-disabled={state.isBusy}>
            {action}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
