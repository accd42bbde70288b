import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { defangText } from '../../../../src/domain/observables/defang.js';
import { useAction } from '../../api/hooks.js';
import { useStore } from '../../store.js';
import { shorten } from '../../text/format.js';
import { Icon } from '../../ui/icon.js';
import { Page } from '../../ui/layout.js';
import { Empty, Failure, Loading } from '../../ui/states.js';
import { Answer } from './answer.js';
import { follow, startTrail, type Trail, trail } from './trail.js';

const EXAMPLES = ['Cozy Bear', 'Log4Shell', 'Cobalt Strike', 'T1059.001'];

function Crumbs({ of }: { of: Trail }): VNode {
  return (
    <nav class="crumbs" aria-label="Trail">
      {of.stops.map(({ stepId, label }, index) => (
        <button
          key={stepId}
          type="button"
          aria-current={index === of.shown ? 'step' : undefined}
          onClick={() => trail.set({ ...of, shown: index })}
        >
          {shorten(defangText(label), 36)}
        </button>
      ))}
    </nav>
  );
}

export function InvestigatePage(): VNode {
  const current = useStore(trail);
  const { busy, error, run } = useAction();
  const input = useRef<HTMLInputElement>(null);
  const answer = useRef<HTMLDivElement>(null);
  const stop = current?.stops[current.shown];

  useEffect(() => {
    function focusOnSlash(event: KeyboardEvent): void {
      if (event.key !== '/' || event.target === input.current) return;
      event.preventDefault();
      input.current?.focus();
      input.current?.select();
    }
    input.current?.focus();
    addEventListener('keydown', focusOnSlash);
    return () => removeEventListener('keydown', focusOnSlash);
  }, []);

  /** What was pressed is about to be replaced, so the focus moves to where the answer will be. */
  function leaveFor(work: () => Promise<void>): void {
    answer.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
    run(work);
  }

  const search = (
    <form
      class="search"
      role="search"
      onSubmit={(event) => {
        event.preventDefault();
        const query = input.current?.value.trim();
        if (query) run(() => startTrail(query));
      }}
    >
      <Icon name="search" />
      <input
        ref={input}
        aria-label="Name or indicator"
        placeholder="An actor, malware, CVE, technique, address, domain, URL or hash"
        autocomplete="off"
        spellcheck={false}
        required
      />
      <button class="primary" aria-busy={busy}>
        Investigate
      </button>
    </form>
  );
  return (
    <Page title="Investigate" actions={search}>
      <Failure error={error} />
      {current && current.stops.length > 1 && <Crumbs of={current} />}
      <div class="answer" ref={answer} tabIndex={-1} aria-busy={busy}>
        {stop && (
          <Answer key={stop} stop={stop} onFollow={(target, depth) => leaveFor(() => follow(current, target, depth))} />
        )}
        {!stop && busy && <Loading label="Investigating" />}
        {!stop && !busy && (
          <div class="panel">
            <Empty icon="search" title="What do you want to know about?">
              <p>
                Get a verdict, the evidence behind it and what to hunt for next. Indicators may be defanged, and are
                never contacted. Each answer is charged to your account.
              </p>
              <div class="actions">
                {EXAMPLES.map((example) => (
                  <button
                    key={example}
                    type="button"
                    class="compact"
                    onClick={() => leaveFor(() => startTrail(example))}
                  >
                    {example}
                  </button>
                ))}
              </div>
            </Empty>
          </div>
        )}
      </div>
    </Page>
  );
}
