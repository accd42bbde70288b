import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { post, randomId } from '../../api/client.js';
import { usePages } from '../../api/hooks.js';
import type { LedgerEntry } from '../../api/types.js';
import { formatCount, formatNumber, inWords } from '../../text/format.js';
import { FormButton } from '../../ui/dialog.js';
import { type Entries, Field } from '../../ui/form.js';
import { Badge, Card } from '../../ui/layout.js';
import { Empty } from '../../ui/states.js';
import { type Column, PagedTable } from '../../ui/table.js';
import { announce } from '../../ui/toast.js';

const COLUMNS: Column<LedgerEntry>[] = [
  { title: 'Day', cell: ({ day }) => day },
  { title: 'Kind', cell: ({ kind }) => <Badge tone={kind === 'grant' ? 'good' : 'neutral'}>{inWords(kind)}</Badge> },
  {
    title: 'For',
    cell: ({ operation, requests, reason }) => (
      <span class="prose">{operation ? `${operation}, ${formatCount(requests ?? 0, 'request')}` : reason}</span>
    ),
  },
  { title: 'Credits', kind: 'number', cell: ({ amount }) => `${amount > 0 ? '+' : ''}${formatNumber(amount)}` },
];

/** New each time the form opens, so that a grant sent again after a lost reply is made once. */
function IdempotencyKey(): VNode {
  const [key] = useState(randomId);
  return <input type="hidden" name="idempotency_key" value={`console-${key}`} />;
}

export function Ledger({ accountUrl, onChange }: { accountUrl: string; onChange: () => void }): VNode {
  const ledger = usePages<LedgerEntry>(`${accountUrl}/ledger`, 'entries');

  async function grant(entries: Entries): Promise<void> {
    const { balance } = await post<{ balance: number }>(`${accountUrl}/credits`, {
      amount: entries.number('amount'),
      reason: entries.optional('reason'),
      idempotency_key: entries.text('idempotency_key'),
    });
    announce(`The balance is ${formatCount(balance, 'credit')}.`);
    ledger.reload();
    onChange();
  }

  return (
    <Card
      title="Ledger"
      actions={
        <FormButton label="Grant credits" icon="plus" submit="Grant" onSubmit={grant}>
          <Field label="Amount" name="amount" type="number" required hint="A negative amount takes credits back." />
          <Field label="Reason" name="reason" maxLength={280} placeholder="Monthly allowance" />
          <IdempotencyKey />
        </FormButton>
      }
    >
      <PagedTable
        pages={ledger}
        columns={COLUMNS}
        empty={
          <Empty icon="chart" title="No credits yet">
            Charged operations are refused until the account has some.
          </Empty>
        }
      />
    </Card>
  );
}
