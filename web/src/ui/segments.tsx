import type { VNode } from 'preact';

interface SegmentsProps<Value> {
  label: string;
  /** By what their buttons say. */
  values: Record<string, Value>;
  chosen: Value;
  onChoose: (value: Value) => void;
}

export function Segments<Value>({ label, values, chosen, onChoose }: SegmentsProps<Value>): VNode {
  return (
    <div class="segments" role="group" aria-label={label}>
      {Object.entries(values).map(([text, value]) => (
        <button key={text} type="button" aria-pressed={value === chosen} onClick={() => onChoose(value)}>
          {text}
        </button>
      ))}
    </div>
  );
}
