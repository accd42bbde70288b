import type { VNode } from 'preact';
import { path, send } from '../../api/client.js';
import { useResource } from '../../api/hooks.js';
import { refreshProfile } from '../../api/session.js';
import type { Account } from '../../api/types.js';
import { linkTo } from '../../shell/route.js';
import { FormButton } from '../../ui/dialog.js';
import { Check, type Entries, Field } from '../../ui/form.js';
import { Badge, Page } from '../../ui/layout.js';
import { Loaded } from '../../ui/states.js';
import { announce } from '../../ui/toast.js';
import { AccountFigures } from './account-figures.js';
import { Ledger } from './ledger.js';
import { Users } from './users.js';

const LIMIT = { type: 'number', min: 1, hint: 'Requests a minute. Empty: no limit.' } as const;

export function AccountPage({ id }: { id: string }): VNode {
  const url = path`/v2/admin/accounts/${id}`;
  const resource = useResource<Account>(url);

  function changed(): void {
    resource.reload();
    refreshProfile();
  }

  async function save(entries: Entries): Promise<void> {
    await send('PATCH', url, {
      name: entries.text('name'),
      rate_limit_per_minute: entries.number('account_limit'),
      key_rate_limit_per_minute: entries.number('key_limit'),
      feed_enabled: entries.checked('feed_enabled'),
      suspended: entries.checked('suspended'),
    });
    announce('The account is saved.');
    changed();
  }

  return (
    <Loaded from={resource}>
      {(account) => (
        <Page
          title={account.name}
          hint={
            <>
              <a href={linkTo('accounts')}>All accounts</a> · <code>{id}</code>{' '}
              {account.suspended && <Badge tone="danger">Suspended</Badge>}
            </>
          }
          actions={
            <FormButton label="Edit account" submit="Save" onSubmit={save}>
              <Field label="Name" name="name" initial={account.name} maxLength={200} required />
              <Field
                label="Account rate limit"
                name="account_limit"
                initial={account.rate_limit_per_minute}
                {...LIMIT}
              />
              <Field label="Key rate limit" name="key_limit" initial={account.key_rate_limit_per_minute} {...LIMIT} />
              <Check label="May download the IoC feed" name="feed_enabled" initial={account.feed_enabled} />
              <Check label="Suspended" hint="Its keys are refused." name="suspended" initial={account.suspended} />
            </FormButton>
          }
        >
          <AccountFigures account={account} />
          <Users accountUrl={url} />
          <Ledger accountUrl={url} onChange={changed} />
        </Page>
      )}
    </Loaded>
  );
}
