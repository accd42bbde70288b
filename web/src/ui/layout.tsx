import type { ComponentChildren, VNode } from 'preact';
import { useEffect } from 'preact/hooks';

interface Titled {
  title: string;
  hint?: ComponentChildren;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

export function Page({ title, hint, actions, children }: Titled): VNode {
  useEffect(() => void (document.title = `${title} · Threat Investigation`), [title]);
  return (
    <>
      <header class="heading">
        <div>
          <h1>{title}</h1>
          {hint && <p class="muted">{hint}</p>}
        </div>
        <div class="actions">{actions}</div>
      </header>
      {children}
    </>
  );
}

export function Card({ title, hint, actions, children }: Titled): VNode {
  return (
    <section class="card" aria-label={title}>
      <header class="heading">
        <div>
          <h2>{title}</h2>
          {hint && <p class="muted small">{hint}</p>}
        </div>
        <div class="actions">{actions}</div>
      </header>
      {children}
    </section>
  );
}

export type Tone = 'danger' | 'warning' | 'good' | 'accent' | 'neutral';

export function Badge({ tone = 'neutral', children }: { tone?: Tone; children: ComponentChildren }): VNode {
  return <span class={`badge ${tone}`}>{children}</span>;
}

/** Headline values, by their labels. */
export function Figures({ values }: { values: Record<string, ComponentChildren> }): VNode {
  return (
    <dl class="figures">
      {Object.entries(values).map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

/** A name, with a line of detail under it. */
export function Named({ name, detail }: { name: ComponentChildren; detail: ComponentChildren }): VNode {
  return (
    <div class="named">
      <strong>{name}</strong>
      <span class="muted small">{detail}</span>
    </div>
  );
}
