import type { VNode } from 'preact';
import { path, post, send } from '../../api/client.js';
import { usePages } from '../../api/hooks.js';
import type { User } from '../../api/types.js';
import { inWords } from '../../text/format.js';
import { FormButton } from '../../ui/dialog.js';
import { type Entries, Field, NewPassword, Select } from '../../ui/form.js';
import { Badge, Card } from '../../ui/layout.js';
import { Empty } from '../../ui/states.js';
import { type Column, PagedTable, When } from '../../ui/table.js';
import { announce } from '../../ui/toast.js';

export function Users({ accountUrl }: { accountUrl: string }): VNode {
  const users = usePages<User>(`${accountUrl}/users`, 'users');

  async function add(entries: Entries): Promise<void> {
    await post(`${accountUrl}/users`, {
      email: entries.text('email'),
      password: entries.text('password'),
      role: entries.text('role'),
    });
    announce('The user is added.');
    users.reload();
  }

  async function remove(user: User): Promise<void> {
    await send('DELETE', accountUrl + path`/users/${user.user_id}`);
    announce('The user is deleted.');
    users.reload();
  }

  const columns: Column<User>[] = [
    { title: 'Email', cell: ({ email }) => email },
    {
      title: 'Role',
      cell: ({ role }) => <Badge tone={role === 'operator' ? 'accent' : 'neutral'}>{inWords(role)}</Badge>,
    },
    { title: 'Added', cell: ({ created_at }) => <When time={created_at} /> },
    {
      title: 'Actions',
      kind: 'buttons',
      cell: (user) => (
        <FormButton
          label="Delete"
          title={`Delete ${user.email}`}
          look="compact"
          submit="Delete"
          danger
          onSubmit={() => remove(user)}
        >
          <p>Their sessions end and their API keys stop working. This cannot be undone.</p>
        </FormButton>
      ),
    },
  ];
  return (
    <Card
      title="Users"
      actions={
        <FormButton label="Add user" icon="plus" submit="Add" onSubmit={add}>
          <Field label="Email" name="email" type="email" required />
          <NewPassword label="Password" name="password" />
          <Select
            label="Role"
            name="role"
            values={['member', 'operator']}
            hint="An operator runs the whole installation, every account included."
          />
        </FormButton>
      }
    >
      <PagedTable
        pages={users}
        columns={columns}
        keyOf={(user) => user.user_id}
        empty={
          <Empty icon="people" title="No users yet">
            A user signs in here and creates the account's API keys.
          </Empty>
        }
      />
    </Card>
  );
}
