import type { VNode } from 'preact';
import { defangName } from '../../../src/domain/observables/defang.js';
import { post, send } from '../api/client.js';
import { usePages } from '../api/hooks.js';
import type { AllowlistItem } from '../api/types.js';
import { formatDay } from '../text/format.js';
import { FormButton } from '../ui/dialog.js';
import { type Entries, Expiry, Field } from '../ui/form.js';
import { Badge, Page } from '../ui/layout.js';
import { Empty } from '../ui/states.js';
import { type Column, PagedTable } from '../ui/table.js';
import { announce } from '../ui/toast.js';

const ALLOWLIST = '/v2/admin/allowlist';

export function AllowlistPage(): VNode {
  const allowlist = usePages<AllowlistItem>(ALLOWLIST, 'entries');

  async function add(entries: Entries): Promise<void> {
    await post(ALLOWLIST, {
      value: entries.text('value'),
      reason: entries.text('reason'),
      expires_at: entries.endOfDay('expires_at'),
    });
    announce('The entry is added.');
    allowlist.reload();
  }

  async function remove({ value }: AllowlistItem): Promise<void> {
    await send('DELETE', ALLOWLIST, { value });
    announce('The entry is removed.');
    allowlist.reload();
  }

  const columns: Column<AllowlistItem>[] = [
    { title: 'Value', cell: ({ value }) => <code class="prose">{defangName('ioc', value)}</code> },
    { title: 'Reason', cell: ({ reason }) => <span class="prose">{reason}</span> },
    { title: 'Added', cell: ({ created_at }) => formatDay(created_at) },
    {
      title: 'Expires',
      cell: ({ expired, expires_at }) =>
        expired ? <Badge tone="warning">Expired</Badge> : expires_at ? formatDay(expires_at) : 'Never',
    },
    {
      title: 'Actions',
      kind: 'buttons',
      cell: (entry) => (
        <FormButton
          label="Remove"
          title={`Remove ${defangName('ioc', entry.value)}`}
          look="compact"
          submit="Remove"
          danger
          onSubmit={() => remove(entry)}
        >
          <p>Its verdict will follow the sources again, and it may return to the feed at the next publication.</p>
        </FormButton>
      ),
    },
  ];
  return (
    <Page
      title="Allowlist"
      hint="Values that are benign whatever lists them, for every account."
      actions={
        <FormButton label="Add entry" look="primary" icon="plus" submit="Add" onSubmit={add}>
          <Field
            label="Value"
            name="value"
            required
            hint="An address, CIDR range, domain, *.domain, URL, hash or email address."
          />
          <Field label="Reason" name="reason" maxLength={500} hint="Every account sees it as evidence." />
          <Expiry />
        </FormButton>
      }
    >
      <PagedTable
        pages={allowlist}
        columns={columns}
        keyOf={({ value }) => value}
        empty={
          <Empty icon="shield" title="The allowlist is empty">
            Add your own ranges and domains, so that no source can get them blocked.
          </Empty>
        }
      />
    </Page>
  );
}
