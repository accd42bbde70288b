import type { VNode } from 'preact';
import { post } from '../api/client.js';
import { usePages } from '../api/hooks.js';
import type { Publication } from '../api/types.js';
import { linkTo } from '../shell/route.js';
import { formatNumber, formatTime, inWords } from '../text/format.js';
import { FormButton } from '../ui/dialog.js';
import { Page } from '../ui/layout.js';
import { Empty } from '../ui/states.js';
import { type Column, PagedTable, When } from '../ui/table.js';
import { announce } from '../ui/toast.js';

const PUBLICATIONS = '/v2/admin/feed/publications';
const COUNTS = ['indicators', 'added', 'changed', 'removed', 'knowledge_version'] as const;

const COLUMNS: Column<Publication>[] = [
  { title: 'Publication', cell: ({ number }) => <strong>No. {number}</strong> },
  { title: 'Cutoff', cell: ({ cutoff }) => formatTime(cutoff) },
  { title: 'Published', cell: ({ published_at }) => <When time={published_at} /> },
  ...COUNTS.map((count): Column<Publication> => ({
    title: inWords(count),
    kind: 'number',
    cell: (row) => formatNumber(row[count]),
  })),
];

async function rotate(): Promise<void> {
  await post('/v2/admin/signing-keys/rotate');
  announce('The signing key is replaced.');
}

export function PublicationsPage(): VNode {
  const publications = usePages<Publication>(PUBLICATIONS, 'publications');

  async function publish(): Promise<void> {
    await post(PUBLICATIONS);
    announce('The feed is published.');
    publications.reload();
  }

  return (
    <Page
      title="Publications"
      hint="The IoC feed is published daily at 00:00 UTC."
      actions={
        <>
          <FormButton label="Rotate signing key" submit="Rotate" danger onSubmit={rotate}>
            <p>
              Every cursor ends, so each feed consumer downloads, and pays for, a new snapshot. API keys and sessions
              keep working.
            </p>
          </FormButton>
          <FormButton label="Publish now" look="primary" submit="Publish" onSubmit={publish}>
            <p>Consumers get the changes since the last publication at their next poll, and are charged for them.</p>
          </FormButton>
        </>
      }
    >
      <PagedTable
        pages={publications}
        columns={COLUMNS}
        empty={
          <Empty icon="feed" title="Nothing is published yet">
            The first publication follows once a <a href={linkTo('sources')}>source</a> is in the feed.
          </Empty>
        }
      />
    </Page>
  );
}
