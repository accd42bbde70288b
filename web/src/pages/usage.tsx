import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { DAY_MS } from '../../../src/domain/days.js';
import { useResource } from '../api/hooks.js';
import { refreshProfile } from '../api/session.js';
import type { Usage } from '../api/types.js';
import { formatCount, formatDay, formatNumber, formatPercent } from '../text/format.js';
import { Card, Figures, Page } from '../ui/layout.js';
import { Segments } from '../ui/segments.js';
import { Empty, Loaded } from '../ui/states.js';
import { Table } from '../ui/table.js';

const PERIODS = { '7 days': 7, '30 days': 30, '90 days': 90 };

/** The costliest operations get a colour each, and the rest share the last. */
const COLOURS = 6;

interface Total {
  operation: string;
  requests: number;
  credits: number;
}

function totalsByOperation({ usage }: Usage): Total[] {
  const totals = new Map<string, Total>();
  for (const { operation, requests, credits } of usage) {
    const sum = totals.get(operation) ?? { requests: 0, credits: 0 };
    totals.set(operation, { operation, requests: sum.requests + requests, credits: sum.credits + credits });
  }
  return [...totals.values()].sort((a, b) => b.credits - a.credits);
}

/** A round, even number at or above the value, so that the middle of the axis is whole too. */
function axisTop(value: number): number {
  const step = 2 * 10 ** Math.max(0, Math.floor(Math.log10(value / 2)));
  return Math.max(2, Math.ceil(value / step) * step);
}

function Chart({
  usage,
  days,
  colourOf,
}: {
  usage: Usage;
  days: number;
  colourOf: (operation: string) => string;
}): VNode {
  const bars = Array.from({ length: days }, (_, index) => {
    const day = formatDay(new Date(Date.parse(usage.since) + index * DAY_MS).toISOString());
    const parts = usage.usage.filter((entry) => entry.day === day);
    parts.sort((a, b) => colourOf(a.operation).localeCompare(colourOf(b.operation)));
    return { day, parts, credits: parts.reduce((sum, { credits }) => sum + credits, 0) };
  });
  const top = axisTop(Math.max(...bars.map(({ credits }) => credits)));
  return (
    <div class="chart">
      <div class="scale" aria-hidden="true">
        {[top, top / 2, 0].map((mark) => (
          <span key={mark}>{formatNumber(mark)}</span>
        ))}
      </div>
      <div class="bars">
        {bars.map(({ day, parts, credits }) => (
          <div
            key={day}
            role="img"
            aria-label={`${day}: ${formatCount(credits, 'credit')}`}
            tabIndex={credits > 0 ? 0 : undefined}
          >
            {parts.map((part) => (
              <span
                key={part.operation}
                class={colourOf(part.operation)}
                style={{ height: `${(100 * part.credits) / top}%` }}
              />
            ))}
          </div>
        ))}
      </div>
      <div class="days" aria-hidden="true">
        {[0, days >> 1, days - 1].map((index) => (
          <span key={index}>{bars[index]?.day}</span>
        ))}
      </div>
    </div>
  );
}

function Report({ usage, days }: { usage: Usage; days: number }): VNode {
  const totals = totalsByOperation(usage);
  const colourOf = (name: string): string =>
    `series-${Math.min(COLOURS, 1 + totals.findIndex(({ operation }) => operation === name))}`;
  return (
    <>
      <Figures
        values={{
          Balance: formatNumber(usage.balance),
          'Credits used': formatNumber(usage.total_credits),
          'Charged requests': formatNumber(totals.reduce((sum, { requests }) => sum + requests, 0)),
          'Credits a day': formatNumber(Math.round(usage.total_credits / days)),
        }}
      />
      <Card title="Credits by day">
        {usage.total_credits === 0 ? (
          <Empty icon="chart" title={`Nothing used in the last ${days} days`}>
            Investigations and API calls appear here as they are charged.
          </Empty>
        ) : (
          <>
            <Chart usage={usage} days={days} colourOf={colourOf} />
            <Table
              rows={totals}
              columns={[
                {
                  title: 'Operation',
                  cell: ({ operation }) => <span class={`keyed ${colourOf(operation)}`}>{operation}</span>,
                },
                { title: 'Requests', kind: 'number', cell: ({ requests }) => formatNumber(requests) },
                { title: 'Credits', kind: 'number', cell: ({ credits }) => formatNumber(credits) },
                { title: 'Share', kind: 'number', cell: ({ credits }) => formatPercent(credits / usage.total_credits) },
              ]}
            />
          </>
        )}
      </Card>
    </>
  );
}

export function UsagePage(): VNode {
  const [days, setDays] = useState(30);
  const usage = useResource<Usage>(`/v2/console/usage?days=${days}`);
  useEffect(refreshProfile, []);
  return (
    <Page
      title="Usage"
      hint="What your account has been charged, by UTC day."
      actions={<Segments label="Period" values={PERIODS} chosen={days} onChoose={setDays} />}
    >
      <Loaded from={usage}>{(value) => <Report usage={value} days={days} />}</Loaded>
    </Page>
  );
}
