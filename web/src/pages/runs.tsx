import type { VNode } from 'preact';
import { defangText } from '../../../src/domain/observables/defang.js';
import { path } from '../api/client.js';
import { usePages } from '../api/hooks.js';
import type { RunStep, RunSummary } from '../api/types.js';
import { linkTo } from '../shell/route.js';
import { formatCount, formatNumber, formatTime } from '../text/format.js';
import { Badge, Card, Named, Page } from '../ui/layout.js';
import { Empty, Loaded } from '../ui/states.js';
import { type Column, More, PagedTable, When } from '../ui/table.js';
import { type Branch, stepTree } from './step-tree.js';

/** Past this depth a chain of steps would leave no room for their text. */
const MOST_INDENTS = 12;

const COLUMNS: Column<RunSummary>[] = [
  {
    title: 'Run',
    cell: (run) => (
      <Named name={<a href={linkTo('runs', run.run_id)}>{run.run_id}</a>} detail={defangText(run.objective)} />
    ),
  },
  { title: 'Started', cell: (run) => <When time={run.started_at} /> },
  { title: 'Last step', cell: (run) => <When time={run.last_step_at} /> },
  { title: 'Steps', kind: 'number', cell: (run) => formatNumber(run.steps) },
  { title: 'Credits', kind: 'number', cell: (run) => formatNumber(run.credits) },
];

export function RunsPage(): VNode {
  return (
    <Page title="Runs" hint="What your account's agents did, grouped by the run id that they sent. Kept for 90 days.">
      <PagedTable
        pages={usePages<RunSummary>('/v2/console/runs', 'runs')}
        columns={COLUMNS}
        empty={
          <Empty icon="tree" title="No runs yet">
            A run starts with its first charged request, from an agent or from Investigate.
          </Empty>
        }
      />
    </Page>
  );
}

function Steps({ branches, depth }: { branches: Branch<RunStep>[]; depth: number }): VNode {
  return (
    <ol class={depth > 0 && depth <= MOST_INDENTS ? 'steps indented' : 'steps'}>
      {branches.map(({ step, children }, index) => (
        <li key={index}>
          <div class="step">
            <Named
              name={defangText(step.objective)}
              detail={
                <>
                  Step {step.step_id}
                  {step.parent_step_id && `, after ${step.parent_step_id}`} · {formatTime(step.charged_at)}
                  {step.knowledge_version !== null && ` · knowledge version ${step.knowledge_version}`} ·{' '}
                  <code>{step.request_id}</code>
                </>
              }
            />
            <Badge tone="accent">{step.operation}</Badge>
            <span class="number">{formatCount(step.credits, 'credit')}</span>
          </div>
          {children.length > 0 && <Steps branches={children} depth={depth + 1} />}
        </li>
      ))}
    </ol>
  );
}

export function RunPage({ id }: { id: string }): VNode {
  const steps = usePages<RunStep>(path`/v2/console/runs/${id}`, 'steps');
  return (
    <Page title={`Run ${id}`} hint={<a href={linkTo('runs')}>All runs</a>}>
      <Card title="Steps" hint="Each charged request, under the step that led to it.">
        <Loaded from={steps}>
          {(rows) =>
            rows.length > 0 ? (
              <Steps branches={stepTree(rows)} depth={0} />
            ) : (
              <Empty icon="tree" title="This run has no charged steps" />
            )
          }
        </Loaded>
        <More of={steps} />
      </Card>
    </Page>
  );
}
