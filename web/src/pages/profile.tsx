import type { VNode } from 'preact';
import { post } from '../api/client.js';
import type { Profile } from '../api/types.js';
import { inWords } from '../text/format.js';
import { type Entries, Field, Form, NewPassword } from '../ui/form.js';
import { Card, Page } from '../ui/layout.js';
import { announce } from '../ui/toast.js';
import { AccountFigures } from './accounts/account-figures.js';

async function changePassword(entries: Entries): Promise<void> {
  if (entries.text('new') !== entries.text('repeated')) throw new Error('The two new passwords differ.');
  await post('/v2/console/password', { current_password: entries.text('current'), new_password: entries.text('new') });
  entries.form.reset();
  announce('The password is changed.');
}

export function ProfilePage({ user }: { user: Profile }): VNode {
  return (
    <Page title="Profile" hint={`${user.email} · ${inWords(user.role)} in ${user.account.name}`}>
      <AccountFigures account={user.account} />
      <div class="narrow">
        <Card title="Change password" hint="This signs you out everywhere else. Your API keys keep working.">
          <Form submit="Change password" onSubmit={changePassword}>
            <Field label="Current password" name="current" type="password" autocomplete="current-password" required />
            <NewPassword label="New password" name="new" />
            <Field
              label="Repeat the new password"
              name="repeated"
              type="password"
              autocomplete="new-password"
              required
            />
          </Form>
        </Card>
      </div>
    </Page>
  );
}
