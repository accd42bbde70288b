import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { defangText } from '../../../../src/domain/observables/defang.js';
import { path, post, send } from '../../api/client.js';
import type { ImportReport, Source } from '../../api/types.js';
import { formatCount, formatNumber, formatPercent, inWords } from '../../text/format.js';
import { type Entries, Field, Form } from '../../ui/form.js';
import { Figures } from '../../ui/layout.js';
import { Warning } from '../../ui/states.js';

const OUTCOMES = ['added', 'changed', 'withdrawn', 'unchanged', 'skipped'] as const;

function Outcome({ report }: { report: ImportReport }): VNode {
  const total = (outcome: (typeof OUTCOMES)[number]): number =>
    report.sources.reduce((sum, source) => sum + source[outcome], 0);
  const notes = [
    ...report.sources.flatMap(({ skipped_reasons }) =>
      skipped_reasons.map(
        ({ reason, count, examples: [example] }) =>
          `${formatCount(count, 'record')} skipped: ${reason}${example ? ` (${example})` : ''}`,
      ),
    ),
    ...report.skipped_files.map((file) => `${file.path} was skipped: ${file.cause}`),
    ...report.warnings,
  ];
  return (
    <>
      <p role="status">Imported {formatCount(report.files_read, 'file')}.</p>
      <Figures
        values={Object.fromEntries(OUTCOMES.map((outcome) => [inWords(outcome), formatNumber(total(outcome))]))}
      />
      {notes.length > 0 && (
        <Warning>
          {notes.map((note, index) => (
            <p key={index}>{defangText(note)}</p>
          ))}
        </Warning>
      )}
    </>
  );
}

export function Upload({
  sources,
  onChange,
  close,
}: {
  sources: Source[];
  onChange: () => void;
  close: () => void;
}): VNode {
  const [sent, setSent] = useState<number>();
  const [report, setReport] = useState<ImportReport>();

  async function upload(entries: Entries): Promise<void> {
    const [file] = entries.all<File>('file') as [File];
    const name = entries.text('source').trim();
    try {
      if (!sources.some((source) => source.name === name)) await post('/v2/admin/sources', { name });
      setSent(0);
      setReport(
        await send<ImportReport>('POST', path`/v2/admin/sources/${name}/import?filename=${file.name}`, file, setSent),
      );
    } finally {
      setSent(undefined);
      onChange();
    }
  }

  if (report) {
    return (
      <div class="form">
        <Outcome report={report} />
        <div class="actions">
          <button type="button" class="primary" onClick={close} ref={(button) => button?.focus()}>
            Done
          </button>
        </div>
      </div>
    );
  }
  return (
    <Form submit="Upload" onSubmit={upload} onCancel={sent === undefined ? close : undefined}>
      <Field
        label="Source"
        name="source"
        list="source-names"
        required
        hint="An existing source, or a name for a new one."
      />
      <datalist id="source-names">
        {sources.map(({ name }) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <Field
        label="File"
        name="file"
        type="file"
        required
        hint="Any known format, also as .gz or .zip. It replaces the source's file of the same name."
      />
      {sent !== undefined && (
        <label class="field">
          {sent < 1 ? `Uploading, ${formatPercent(sent)}` : 'Importing. This goes on if you leave the page.'}
          {sent < 1 ? <progress key="upload" value={sent} /> : <progress key="import" />}
        </label>
      )}
    </Form>
  );
}
