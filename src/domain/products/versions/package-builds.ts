import { type Order, orderOf } from './order.js';

const DISTRIBUTION_MARK =
  /ubuntu|debian|[+~.-](?:deb|bpo|dfsg|really|el|fc|amzn|ph|azl|mga)\d|[+~](?:dfsg|ds|really)|\b(?:suse|sles|centos|rhel|alpine|raspbian)\b|[.-]redhat[-_]\d|\d-(?:generic|aws|azure|gcp|amd64|pve|lowlatency)\b|^\d+:\d|\((?:red hat|fedora|amazon|rocky|almalinux)/i;
/** The stream that a build belongs to: `el9_4`, `deb12`, `ubuntu0.22.04`. */
const STREAM = /\.(el\d+(?:_\d+)?|fc\d+|amzn\d+)(?![\da-z_])|[+~](deb\d+)u\d|(ubuntu\d+\.\d\d\.\d\d)/;

/** A distribution's own build, whose upstream number doesn't show which fixes it carries. */
export function isDistributionBuild(version: string): boolean {
  return DISTRIBUTION_MARK.test(version);
}

/** Orders two rpm or deb builds. Only builds of one stream compare: each stream gets its own fixes. */
export function comparePackageBuilds(left: string, right: string): Order {
  const [one, other] = [STREAM.exec(left), STREAM.exec(right)];
  if (!one || !other || one.slice(1).join() !== other.slice(1).join()) return 'incomparable';
  const compareField = one[1] ? compareRpmField : compareDebField;
  const [ours, theirs] = [fieldsOf(left), fieldsOf(right)];
  // Inventories often leave the epoch out, so it counts only when both state one.
  const epochs = ours.epoch && theirs.epoch ? Number(ours.epoch) - Number(theirs.epoch) : 0;
  return orderOf(
    epochs || compareField(ours.upstream, theirs.upstream) || compareField(ours.revision, theirs.revision),
  );
}

function fieldsOf(build: string): { epoch?: string; upstream: string; revision: string } {
  const [, epoch, rest = ''] = /^(?:(\d+):)?(.*?)(?:\.(?:x86_64|aarch64|noarch|i686))?$/s.exec(build) ?? [];
  const dash = rest.lastIndexOf('-');
  return { epoch, upstream: dash < 0 ? rest : rest.slice(0, dash), revision: dash < 0 ? '' : rest.slice(dash + 1) };
}

/** As rpmvercmp: a tilde sorts before the end, then a caret, letters, numbers. */
function compareRpmField(left: string, right: string): number {
  const [ours, theirs] = [left.match(/\d+|[a-z]+|[~^]/gi) ?? [], right.match(/\d+|[a-z]+|[~^]/gi) ?? []];
  const rank = (part = ''): number => (part === '~' ? 0 : !part ? 1 : part === '^' ? 2 : /\d/.test(part) ? 4 : 3);
  for (let at = 0; at < Math.max(ours.length, theirs.length); at++) {
    const [one = '', other = ''] = [ours[at], theirs[at]];
    const byText = one < other ? -1 : one > other ? 1 : 0;
    const gap = rank(one) - rank(other) || (rank(one) === 4 ? Number(one) - Number(other) : byText);
    if (gap) return gap;
  }
  return 0;
}

/** As dpkg: text and numbers in turn, where a tilde sorts before the end, and letters before other signs. */
function compareDebField(left: string, right: string): number {
  const [ours, theirs] = [[...left.matchAll(/(\D*)(\d*)/g)], [...right.matchAll(/(\D*)(\d*)/g)]];
  const weight = (sign = ''): number =>
    sign === '~' ? -1 : !sign ? 0 : sign.charCodeAt(0) + (/[a-z]/i.test(sign) ? 0 : 256);
  for (let at = 0; at < Math.max(ours.length, theirs.length); at++) {
    const [, text = '', number = ''] = ours[at] ?? [];
    const [, otherText = '', otherNumber = ''] = theirs[at] ?? [];
    for (let sign = 0; sign < Math.max(text.length, otherText.length); sign++) {
      const gap = weight(text[sign]) - weight(otherText[sign]);
      if (gap) return gap;
    }
    if (Number(number) !== Number(otherNumber)) return Number(number) - Number(otherNumber);
  }
  return 0;
}
