import type { ComponentChildren, VNode } from 'preact';
import { ApiFailure } from '../api/client.js';
import type { Resource } from '../api/hooks.js';
import { Icon, type IconName } from './icon.js';

export function Empty({
  icon,
  title,
  children,
}: {
  icon: IconName;
  title: string;
  children?: ComponentChildren;
}): VNode {
  return (
    <div class="empty">
      <Icon name={icon} />
      <strong>{title}</strong>
      <div class="muted">{children}</div>
    </div>
  );
}

export function Loading({ label = 'Loading' }: { label?: string }): VNode {
  return (
    <div class="loading" role="status" aria-label={label}>
      <span />
      <span />
      <span />
    </div>
  );
}

export function Warning({ children }: { children: ComponentChildren }): VNode {
  return (
    <div class="notice warning" role="status">
      <Icon name="alert" />
      <div>{children}</div>
    </div>
  );
}

export function Failure({ error, retry }: { error: Error | undefined; retry?: () => void }): VNode | null {
  if (!error) return null;
  const { error_code, request_id } = error instanceof ApiFailure ? error.envelope : {};
  return (
    <div class="notice danger" role="alert">
      <Icon name="alert" />
      <div>
        {error.message} {error_code === 'internal_error' && <code>Request {request_id}</code>}
      </div>
      {retry && (
        <button type="button" class="compact" onClick={retry}>
          Try again
        </button>
      )}
    </div>
  );
}

/** A resource's loading and error states, around what shows its value. */
export function Loaded<Value>(props: { from: Resource<Value>; children: (value: Value) => ComponentChildren }): VNode {
  const { value, error, reload } = props.from;
  return (
    <>
      <Failure error={error} retry={reload} />
      {value === undefined ? !error && <Loading /> : props.children(value)}
    </>
  );
}
