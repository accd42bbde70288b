import { readObservable } from '../../../domain/index.js';
import { type Label, label, listingRecord, type Statement } from '../../../knowledge/index.js';
import type { InputFile } from '../../files/input-file.js';
import type { Format, ParsedRow } from '../format.js';
import { asWebAddress } from '../reading/json-values.js';

const BANNER = /^#.*Maltrail\sdevelopers/im;
const TRAIL_PATH =
  /(?:^|[\\/])(?:mal)?trails?(?:-\w+)?[\\/](?:static[\\/])?(?:malware|malicious|suspicious)[\\/][^\\/]+\.txt$/;
const CLASS_FOLDER = /[\\/](malware|malicious|suspicious)[\\/][^\\/]+$/;
const PLATFORM = /^(?:android|elf|osx|ios|python|powershell)_/;
const NO_FAMILY = /^(?:generic|hacked|bot|sinkhole|mass_scanner)(?:_|$)/;
const ATTACK_PAGE = /^# MITRE:.*attack\.mitre\.org\/(?:groups|software)\/([GS]\d{4})/m;

/** One file for each family, its values in blocks under the report that they come from. */
export const maltrailFormat: Format = {
  name: 'maltrail',
  recognises: ({ head, path }) => BANNER.test(head.slice(0, 512)) || TRAIL_PATH.test(path),
  parse(file) {
    const name = file.name.replace(/\.txt$/i, '');
    const folder = CLASS_FOLDER.exec(file.path)?.[1];
    const isWeak = folder === 'suspicious' || name.startsWith('mass_scanner');
    const shared: Statement = name.startsWith('sinkhole_')
      ? { standing: 'context', details: { sinkhole: true } }
      : { standing: isWeak ? 'weak' : undefined, labels: isWeak ? [] : labelsOf(name, file.head) };
    const rows = { [Symbol.asyncIterator]: () => rowsOf(file, shared) };
    return Promise.resolve([{ source: 'maltrail', name, mode: 'file', identity: folder, undated: true, rows }]);
  },
};

function labelsOf(fileName: string, head: string): Label[] {
  if (NO_FAMILY.test(fileName)) return [];
  const stem = fileName.replace(/-\d$/, '').replace(PLATFORM, '');
  const name = stem.replace(/^apt_/, '').replaceAll('_', ' ').replace(/ +/g, ' ');
  const attackId = ATTACK_PAGE.exec(head.slice(0, 4096))?.[1];
  if (stem.startsWith('apt_'))
    return name === 'unclassified' ? [] : [label('actor', /^\d+$/.test(name) ? `apt${name}` : name, attackId)];
  return [label(PLATFORM.test(fileName) ? 'malware' : 'family', name, attackId)];
}

async function* rowsOf(file: InputFile, shared: Statement): AsyncGenerator<ParsedRow[]> {
  let statement = shared;
  let inComments = false;
  for await (const lines of file.lines()) {
    const rows: ParsedRow[] = [];
    for (const line of lines) {
      const text = line.trim();
      if (text === '') continue;
      if (text.startsWith('#')) {
        const reference = asWebAddress(/^#\s*Reference:\s*(\S+)/.exec(text)?.[1]);
        if (!inComments || statement.reference === undefined) statement = { ...shared, reference };
      } else {
        rows.push(rowOf(text, statement));
      }
      inComments = text.startsWith('#');
    }
    yield rows;
  }
}

function rowOf(text: string, statement: Statement): ParsedRow {
  if (text.startsWith('/')) return { skipped: 'a path with no host', example: text.slice(0, 120) };
  const comment = text.search(/\s#/);
  const observable = readObservable(comment < 0 ? text : text.slice(0, comment));
  return observable
    ? listingRecord(observable, statement)
    : { skipped: 'a pattern, not one value', example: text.slice(0, 120) };
}
