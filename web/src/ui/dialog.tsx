import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Form, type FormProps } from './form.js';
import { Icon, type IconName } from './icon.js';

interface DialogProps {
  title: string;
  onClose: () => void;
  children: (close: () => void) => ComponentChildren;
}

/** The browser's own modal dialog, which holds the focus, closes on Escape and gives the focus back. */
export function Dialog({ title, onClose, children }: DialogProps): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <h2>{title}</h2>
      {children(() => dialog.current?.close())}
    </dialog>
  );
}

interface OpenerProps {
  label: string;
  /** Of the dialog. It also tells screen readers which row a button belongs to. */
  title?: string;
  look?: 'primary' | 'compact';
  icon?: IconName;
}

export function DialogButton({
  label,
  title,
  look,
  icon,
  children,
}: OpenerProps & Pick<DialogProps, 'children'>): VNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" class={look} aria-label={title} onClick={() => setOpen(true)}>
        {icon && <Icon name={icon} />}
        {label}
      </button>
      {open && (
        <Dialog title={title ?? label} onClose={() => setOpen(false)}>
          {children}
        </Dialog>
      )}
    </>
  );
}

/** A button that opens a form, which closes once it has succeeded. With no fields, it asks for confirmation. */
export function FormButton({ submit, danger, onSubmit, children, ...opener }: OpenerProps & FormProps): VNode {
  return (
    <DialogButton {...opener}>
      {(close) => (
        <Form submit={submit} danger={danger} onCancel={close} onSubmit={(entries) => onSubmit(entries).then(close)}>
          {children}
        </Form>
      )}
    </DialogButton>
  );
}
