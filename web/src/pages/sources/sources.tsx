import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { path, post, send } from '../../api/client.js';
import { useAction, useResource } from '../../api/hooks.js';
import type { Source, SourceList } from '../../api/types.js';
import { formatCount, formatDay, formatNumber, inWords } from '../../text/format.js';
import { DialogButton, FormButton } from '../../ui/dialog.js';
import { type Entries, Field, Select } from '../../ui/form.js';
import { Badge, Named, Page, type Tone } from '../../ui/layout.js';
import { Segments } from '../../ui/segments.js';
import { Empty, Failure, Loaded } from '../../ui/states.js';
import { type Column, Table, When } from '../../ui/table.js';
import { announce } from '../../ui/toast.js';
import { readSource, SourceFields } from './source-form.js';
import { Upload } from './upload.js';

const SOURCES = '/v2/admin/sources';
const POLL_MS = 3000;
const TONES: Record<Source['status'], Tone> = {
  ok: 'good',
  syncing: 'accent',
  stale: 'warning',
  error: 'danger',
  empty: 'neutral',
};

const SHOWN: Record<string, Source['status'][]> = {
  All: ['ok', 'syncing', 'stale', 'error', 'empty'],
  Failing: ['error'],
  Stale: ['stale'],
  Working: ['ok', 'syncing'],
  Empty: ['empty'],
};

const recordsOf = ({ counts }: Source): number => counts.records ?? 0;

function Status({ of: { status, last_error, warnings } }: { of: Source }): VNode {
  return (
    <div class="named prose">
      <Badge tone={TONES[status]}>{status === 'ok' ? 'OK' : inWords(status)}</Badge>
      {last_error && <span class="small problem">{last_error}</span>}
      {warnings.length > 0 && (
        <details class="small muted">
          <summary>{formatCount(warnings.length, 'warning')}</summary>
          {warnings.map((warning, index) => (
            <p key={index}>{warning}</p>
          ))}
        </details>
      )}
    </div>
  );
}

function FilteredTable({ sources, columns }: { sources: Source[]; columns: Column<Source>[] }): VNode {
  const [filter, setFilter] = useState('All');
  const matching = (name: string): Source[] => sources.filter(({ status }) => SHOWN[name]?.includes(status));
  const filters = Object.fromEntries(Object.keys(SHOWN).map((name) => [`${name} ${matching(name).length}`, name]));
  const rows = matching(filter);
  return (
    <>
      <Segments label="Status" values={filters} chosen={filter} onChoose={setFilter} />
      <div class="panel">
        {rows.length > 0 ? (
          <Table rows={rows} columns={columns} keyOf={({ name }) => name} />
        ) : (
          <Empty icon="database" title="No such sources" />
        )}
      </div>
    </>
  );
}

export function SourcesPage(): VNode {
  const list = useResource<SourceList>(SOURCES);
  const syncing = useAction();
  useEffect(() => {
    const timer = setTimeout(list.reload, POLL_MS);
    return () => clearTimeout(timer);
  }, [list.value, list.error]);

  async function change(request: Promise<unknown>, done: string): Promise<void> {
    await request;
    announce(done);
    list.reload();
  }

  function add(entries: Entries): Promise<void> {
    const source = { name: entries.text('name'), kind: entries.optional('kind'), ...readSource(entries) };
    return change(post(SOURCES, source), 'The source is added.');
  }

  function buttons(source: Source): VNode {
    const { name } = source;
    const url = SOURCES + path`/${name}`;
    return (
      <>
        {source.url && (
          <button
            type="button"
            class="compact"
            aria-label={`Sync ${name}`}
            onClick={() => syncing.run(() => change(post(`${url}/sync`), `Syncing ${name}.`))}
          >
            Sync
          </button>
        )}
        <FormButton
          label="Edit"
          title={`Edit ${name}`}
          look="compact"
          submit="Save"
          onSubmit={(entries) => change(send('PATCH', url, readSource(entries)), 'The source is saved.')}
        >
          <SourceFields of={source} />
        </FormButton>
        <FormButton
          label="Delete"
          title={`Delete ${name}`}
          look="compact"
          submit="Delete"
          danger
          onSubmit={() => change(send('DELETE', url), 'The source is deleted.')}
        >
          <p>
            This withdraws its {formatCount(recordsOf(source), 'record')} from every answer, and from the feed at the
            next publication.
          </p>
        </FormButton>
      </>
    );
  }

  const columns: Column<Source>[] = [
    {
      title: 'Source',
      cell: (source) => (
        <Named
          name={
            <>
              {source.name} {source.in_feed && <Badge tone="accent">In feed</Badge>}
            </>
          }
          detail={[source.publisher, source.trust, source.licence].filter(Boolean).join(' · ')}
        />
      ),
    },
    { title: 'Status', cell: (source) => <Status of={source} /> },
    { title: 'Data as of', cell: ({ as_of }) => as_of && <time dateTime={as_of}>{formatDay(as_of)}</time> },
    { title: 'Last sync', cell: ({ url, last_success_at }) => url && <When time={last_success_at} /> },
    {
      title: 'Next sync',
      cell: ({ url, next_sync_at }) => <When time={next_sync_at} otherwise={url ? 'Off' : 'Uploads'} />,
    },
    { title: 'Records', kind: 'number', cell: (source) => formatNumber(recordsOf(source)) },
    { title: 'Actions', kind: 'buttons', cell: buttons },
  ];
  return (
    <Page
      title="Sources"
      hint="Where the knowledge comes from, and how fresh it is."
      actions={
        list.value && (
          <>
            <FormButton label="Add source" icon="plus" submit="Add" onSubmit={add}>
              <div class="pairs">
                <Field label="Name" name="name" required placeholder="partner-taxii" />
                <Select label="Kind" name="kind" values={['', ...list.value.kinds]} />
              </div>
              <SourceFields />
            </FormButton>
            <DialogButton label="Upload a file" look="primary" icon="upload">
              {(close) => <Upload sources={list.value?.sources ?? []} onChange={list.reload} close={close} />}
            </DialogButton>
          </>
        )
      }
    >
      <Failure error={syncing.error} />
      <Loaded from={list}>{({ sources }) => <FilteredTable sources={sources} columns={columns} />}</Loaded>
    </Page>
  );
}
