import type { VNode } from 'preact';
import { TLP_LEVELS } from '../../../../src/domain/tlp.js';
import type { Source } from '../../api/types.js';
import { Check, type Entries, Field, Select } from '../../ui/form.js';

const UNITS = Object.entries({ d: 86_400, h: 3600, m: 60 });

function formatInterval(seconds: number): string {
  const [unit, length] = UNITS.find(([, length]) => seconds % length === 0) ?? ['s', 1];
  return `${seconds / length}${unit}`;
}

/** What `SourceFields` holds, as the body of a request. Empty credentials leave the stored ones as they are. */
export function readSource(entries: Entries): object {
  const [username, secret] = [entries.optional('username'), entries.optional('secret')];
  if (username && !secret) throw new Error('Give the password that goes with the user name.');
  const credentials = username ? { username, password: secret } : secret;
  return {
    url: entries.optional('url'),
    interval: entries.optional('interval'),
    credentials: entries.checked('forget') ? null : credentials,
    mode: entries.optional('mode'),
    trust: entries.text('trust'),
    confidence: entries.number('confidence'),
    max_tlp: entries.text('max_tlp'),
    enabled: entries.checked('enabled'),
    in_feed: entries.checked('in_feed'),
  };
}

export function SourceFields({ of }: { of?: Source }): VNode {
  return (
    <>
      <Field label="URL" name="url" type="url" initial={of?.url} hint="Empty for a source that only takes uploads." />
      <div class="pairs">
        <Field
          label="Sync every"
          name="interval"
          initial={of?.interval && formatInterval(of.interval)}
          placeholder="30m, 6h or 1d"
        />
        <Select label="Mode" name="mode" values={['', 'snapshot', 'window', 'delta']} initial={of?.mode ?? ''} />
        <Field label="User name" name="username" />
        <Field
          label="Key, token or password"
          name="secret"
          type="password"
          autocomplete="new-password"
          placeholder={of?.has_credentials ? 'Stored' : ''}
        />
        <Select
          label="Trust"
          name="trust"
          values={['vendor', 'curated', 'community']}
          initial={of?.trust ?? 'curated'}
        />
        <Field
          label="Confidence, where none is stated"
          name="confidence"
          type="number"
          min={0}
          max={100}
          initial={of?.confidence}
          placeholder="0 to 100"
        />
      </div>
      <Select
        label="Highest TLP"
        name="max_tlp"
        values={TLP_LEVELS}
        initial={of?.max_tlp}
        hint="Every account can read what this admits."
      />
      {of?.has_credentials && <Check label="Forget the stored credentials" name="forget" />}
      <Check label="Sync on schedule" name="enabled" initial={of?.enabled ?? true} />
      <Check label="Publish its indicators in the IoC feed" name="in_feed" initial={of?.in_feed} />
    </>
  );
}
