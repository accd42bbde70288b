import type { VNode } from 'preact';
import { post } from '../../api/client.js';
import { usePages } from '../../api/hooks.js';
import type { Account } from '../../api/types.js';
import { linkTo } from '../../shell/route.js';
import { formatNumber } from '../../text/format.js';
import { FormButton } from '../../ui/dialog.js';
import { Check, type Entries, Field } from '../../ui/form.js';
import { Badge, Named, Page } from '../../ui/layout.js';
import { Empty } from '../../ui/states.js';
import { type Column, PagedTable, When } from '../../ui/table.js';

const COLUMNS: Column<Account>[] = [
  {
    title: 'Account',
    cell: ({ account_id, name }) => (
      <Named name={<a href={linkTo('accounts', account_id)}>{name}</a>} detail={<code>{account_id}</code>} />
    ),
  },
  {
    title: 'Status',
    cell: ({ suspended }) => (suspended ? <Badge tone="danger">Suspended</Badge> : <Badge tone="good">Active</Badge>),
  },
  { title: 'IoC feed', cell: ({ feed_enabled }) => (feed_enabled ? 'Enabled' : 'Off') },
  { title: 'Created', cell: ({ created_at }) => <When time={created_at} /> },
  { title: 'Balance', kind: 'number', cell: ({ balance }) => formatNumber(balance) },
];

async function create(entries: Entries): Promise<void> {
  const account = await post<Account>('/v2/admin/accounts', {
    name: entries.text('name'),
    feed_enabled: entries.checked('feed_enabled'),
  });
  location.hash = linkTo('accounts', account.account_id);
}

export function AccountsPage(): VNode {
  return (
    <Page
      title="Accounts"
      hint="An account has its own users, credits and rate limits."
      actions={
        <FormButton label="New account" look="primary" icon="plus" submit="Create account" onSubmit={create}>
          <Field label="Name" name="name" maxLength={200} placeholder="Security operations" required />
          <Check label="May download the IoC feed" name="feed_enabled" />
        </FormButton>
      }
    >
      <PagedTable
        pages={usePages<Account>('/v2/admin/accounts', 'accounts')}
        columns={COLUMNS}
        empty={<Empty icon="people" title="No accounts yet" />}
      />
    </Page>
  );
}
