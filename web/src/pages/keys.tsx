import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Scope } from '../../../src/platform/index.js';
import { path, post, send } from '../api/client.js';
import { useAction, usePages } from '../api/hooks.js';
import type { ApiKey, CreatedKey } from '../api/types.js';
import { formatCount } from '../text/format.js';
import { Dialog, FormButton } from '../ui/dialog.js';
import { Check, type Entries, Expiry, Field } from '../ui/form.js';
import { Badge, Named, Page } from '../ui/layout.js';
import { Empty, Failure, Warning } from '../ui/states.js';
import { type Column, PagedTable, When } from '../ui/table.js';
import { announce } from '../ui/toast.js';

/** Whether a new key has each scope. */
const SCOPES: Record<Scope, boolean> = {
  'read:health': true,
  'read:resolution': true,
  'read:intel': true,
  'read:evidence': true,
  'read:relationships': true,
  'read:hunt_pivots': true,
  'read:prioritize': true,
  'read:assessments': true,
  'batch:resolution': true,
  'batch:evidence': true,
  'batch:relationships': true,
  'batch:assessments': true,
  'debug:assessments': false,
};

const nameOf = (key: ApiKey): string => key.name || key.key_id;

function KeyFields({ of }: { of?: ApiKey }): VNode {
  return (
    <>
      <Field label="Name" name="name" initial={of?.name} maxLength={200} placeholder="Triage agent" required />
      <fieldset>
        <legend>Scopes</legend>
        {Object.entries(SCOPES).map(([scope, usual]) => (
          <Check
            key={scope}
            label={scope}
            name="scopes"
            value={scope}
            initial={of?.scopes.includes(scope as Scope) ?? usual}
          />
        ))}
      </fieldset>
    </>
  );
}

const readKey = (entries: Entries): object => ({ name: entries.text('name'), scopes: entries.all('scopes') });

function Secret({ created, onClose }: { created: CreatedKey; onClose: () => void }): VNode {
  const shown = useRef<HTMLElement>(null);
  const [copied, setCopied] = useState(false);
  const { error, run } = useAction();
  async function copy(): Promise<void> {
    getSelection()?.selectAllChildren(shown.current as HTMLElement);
    if (!isSecureContext) throw new Error('Browsers copy only on HTTPS pages. The key is selected: copy it yourself.');
    await navigator.clipboard.writeText(created.token);
    setCopied(true);
  }
  return (
    <Dialog title="Your new key" onClose={onClose}>
      {(close) => (
        <div class="form">
          <Warning>Copy it now. It is shown only this once.</Warning>
          <code class="secret" ref={shown}>
            {created.token}
          </code>
          <p class="muted">
            Send it as <code>Authorization: ApiKey &lt;key&gt;</code>.
          </p>
          <Failure error={error} />
          <div class="actions">
            <button type="button" onClick={() => run(copy)}>
              {copied ? 'Copied' : 'Copy'}
            </button>
            <button type="button" class="primary" onClick={close}>
              Done
            </button>
          </div>
        </div>
      )}
    </Dialog>
  );
}

export function KeysPage(): VNode {
  const keys = usePages<ApiKey>('/v2/api-keys', 'keys');
  const [created, setCreated] = useState<CreatedKey>();

  async function create(entries: Entries): Promise<void> {
    setCreated(
      await post<CreatedKey>('/v2/api-keys', { ...readKey(entries), expires_at: entries.endOfDay('expires_at') }),
    );
    keys.reload();
  }

  async function change(key: ApiKey, method: string, done: string, body?: object): Promise<void> {
    await send(method, path`/v2/api-keys/${key.key_id}`, body);
    announce(done);
    keys.reload();
  }

  const columns: Column<ApiKey>[] = [
    { title: 'Key', cell: (key) => <Named name={key.name || 'Unnamed'} detail={<code>{key.key_id}</code>} /> },
    {
      title: 'Scopes',
      cell: ({ scopes }) => <span title={scopes.join(', ')}>{formatCount(scopes.length, 'scope')}</span>,
    },
    { title: 'Created', cell: (key) => <When time={key.created_at} /> },
    { title: 'Last used', cell: (key) => <When time={key.last_used_at} /> },
    {
      title: 'Expires',
      cell: ({ expires_at }) =>
        expires_at && Date.parse(expires_at) < Date.now() ? (
          <Badge tone="warning">Expired</Badge>
        ) : (
          <When time={expires_at} />
        ),
    },
    {
      title: 'Actions',
      kind: 'buttons',
      cell: (key) => (
        <>
          <FormButton
            label="Edit"
            title={`Edit ${nameOf(key)}`}
            look="compact"
            submit="Save"
            onSubmit={(entries) => change(key, 'PATCH', 'The key is saved.', readKey(entries))}
          >
            <KeyFields of={key} />
          </FormButton>
          <FormButton
            label="Revoke"
            title={`Revoke ${nameOf(key)}`}
            look="compact"
            submit="Revoke"
            danger
            onSubmit={() => change(key, 'DELETE', 'The key is revoked.')}
          >
            <p>The key, and every token minted from it, stops working within a second. This cannot be undone.</p>
          </FormButton>
        </>
      ),
    },
  ];
  return (
    <Page
      title="API keys"
      hint="For agents and integrations. What they use is charged to your account."
      actions={
        <FormButton label="New key" look="primary" icon="plus" submit="Create key" onSubmit={create}>
          <KeyFields />
          <Expiry />
        </FormButton>
      }
    >
      <PagedTable
        pages={keys}
        columns={columns}
        keyOf={(key) => key.key_id}
        empty={
          <Empty icon="key" title="No keys yet">
            Create one to call the API or to connect an MCP client.
          </Empty>
        }
      />
      {created && <Secret created={created} onClose={() => setCreated(undefined)} />}
    </Page>
  );
}
