import type { VNode } from 'preact';
import type { Account } from '../../api/types.js';
import { formatNumber } from '../../text/format.js';
import { Figures } from '../../ui/layout.js';

const perMinute = (limit: number | null): string => (limit === null ? 'None' : `${formatNumber(limit)} a minute`);

export function AccountFigures({ account }: { account: Account }): VNode {
  return (
    <Figures
      values={{
        Balance: formatNumber(account.balance),
        'IoC feed': account.feed_enabled ? 'Enabled' : 'Off',
        'Account rate limit': perMinute(account.rate_limit_per_minute),
        'Key rate limit': perMinute(account.key_rate_limit_per_minute),
      }}
    />
  );
}
