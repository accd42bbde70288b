import type { ComponentChildren, VNode } from 'preact';
import { useId } from 'preact/hooks';
import { useAction } from '../api/hooks.js';
import { inWords } from '../text/format.js';
import { Failure } from './states.js';

/** What a form holds, by the names of its fields. */
export class Entries {
  private readonly data: FormData;

  constructor(readonly form: HTMLFormElement) {
    this.data = new FormData(form);
  }

  text(name: string): string {
    return (this.data.get(name) as string | null) ?? '';
  }

  /** Undefined where the field is empty. */
  optional(name: string): string | undefined {
    return this.text(name).trim() || undefined;
  }

  number(name: string): number | null {
    return this.optional(name) === undefined ? null : Number(this.text(name));
  }

  /** The end of the chosen UTC day. */
  endOfDay(name: string): string | undefined {
    return this.optional(name) && `${this.text(name)}T23:59:59Z`;
  }

  checked(name: string): boolean {
    return this.data.has(name);
  }

  all<Value extends string | File = string>(name: string): Value[] {
    return this.data.getAll(name) as Value[];
  }
}

export interface FormProps {
  submit: string;
  danger?: boolean;
  onSubmit: (entries: Entries) => Promise<unknown>;
  onCancel?: () => void;
  children?: ComponentChildren;
}

export function Form({ submit, danger, onSubmit, onCancel, children }: FormProps): VNode {
  const { busy, error, run } = useAction();
  return (
    <form
      class="form"
      onSubmit={(event) => {
        event.preventDefault();
        run(() => onSubmit(new Entries(event.currentTarget)));
      }}
    >
      {children}
      <Failure error={error} />
      <div class="actions">
        {onCancel && (
          <button type="button" onClick={onCancel}>
            Cancel
          </button>
        )}
        <button class={danger ? 'destructive' : 'primary'} aria-busy={busy}>
          {submit}
        </button>
      </div>
    </form>
  );
}

interface Labelled {
  label: string;
  name: string;
  hint?: string;
}

interface FieldProps extends Labelled {
  type?: 'text' | 'email' | 'password' | 'number' | 'date' | 'url' | 'file';
  initial?: string | number | null;
  required?: boolean;
  autofocus?: boolean;
  list?: string;
  placeholder?: string;
  autocomplete?: string;
  min?: number | string;
  max?: number;
  minLength?: number;
  maxLength?: number;
}

function Labelling({ label, hint, children }: Omit<Labelled, 'name'> & { children: (ids: object) => VNode }): VNode {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children({ id, 'aria-describedby': hint && `${id}-hint` })}
      {hint && (
        <span id={`${id}-hint`} class="muted small">
          {hint}
        </span>
      )}
    </div>
  );
}

export function Field({ label, hint, initial, ...input }: FieldProps): VNode {
  const attributes: object = { autocomplete: 'off', defaultValue: initial ?? undefined, ...input };
  return (
    <Labelling label={label} hint={hint}>
      {(ids) => <input {...ids} {...attributes} />}
    </Labelling>
  );
}

export function Select({
  name,
  values,
  initial,
  ...text
}: Labelled & { values: readonly string[]; initial?: string }): VNode {
  return (
    <Labelling {...text}>
      {(ids) => (
        <select {...ids} name={name}>
          {values.map((value) => (
            // The attribute, unlike the property, only sets the first choice, so a later render keeps the user's.
            <option key={value} value={value} {...{ defaultSelected: value === initial }}>
              {inWords(value || 'default')}
            </option>
          ))}
        </select>
      )}
    </Labelling>
  );
}

export function Check({ label, name, hint, value, initial }: Labelled & { value?: string; initial?: boolean }): VNode {
  return (
    <label class="check">
      <input type="checkbox" name={name} value={value ?? 'on'} defaultChecked={initial} />
      <span>
        {label} {hint && <span class="muted small">{hint}</span>}
      </span>
    </label>
  );
}

export function NewPassword({ label, name }: Labelled): VNode {
  const rules = { type: 'password', autocomplete: 'new-password', minLength: 8, required: true } as const;
  return <Field label={label} name={name} hint={`At least ${rules.minLength} characters.`} {...rules} />;
}

export function Expiry(): VNode {
  const today = new Date().toISOString().slice(0, 10);
  return (
    <Field
      label="Expires"
      name="expires_at"
      type="date"
      min={today}
      hint="At the end of that day, UTC. Empty: never."
    />
  );
}
