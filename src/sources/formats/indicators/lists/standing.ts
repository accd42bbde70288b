import type { Standing } from '../../../../knowledge/index.js';

const HARMLESS =
  /^(?:benign|clean|legit(?:imate)?|harmless|safe|(?:known.?)?good|no[nt].?malicious|fp|false.?positive|(?:allow|white).?list(?:ed)?)$/i;
const WITHDRAWN = /^(?:revoked|withdrawn|retracted|deleted|removed|delisted|expired|retired)$/i;
/** A rule that lets the value through or is switched off, or the party that was attacked. */
const NO_THREAT =
  /^(?:allow(?:ed)?|permit(?:ted)?|accept|pass|rpz-passthru\.|ignored?|no.?action|inactive|disabled|victim|informational)$/i;

/** `Closed - false positive`, `Benign (our own scanner)`. */
const CLAUSE_BREAK = / [-–] |: | \(|\)$/;

/** What a row's verdict, status or action makes of its value. Undefined where it lists a threat. */
export function standingOfVerdicts(written: readonly string[]): Standing | undefined {
  const verdicts = written.some(hasClauses)
    ? written.flatMap((text) => (hasClauses(text) ? text.split(CLAUSE_BREAK, 3) : text))
    : written;
  if (verdicts.some((text) => WITHDRAWN.test(text))) return 'withdrawn';
  if (verdicts.some((text) => HARMLESS.test(text))) return 'benign';
  return verdicts.some((text) => NO_THREAT.test(text)) ? 'context' : undefined;
}

function hasClauses(text: string): boolean {
  return CLAUSE_BREAK.test(text) && !DOES_NOT_CLEAR.test(text);
}

const CLEARS =
  /^\W*(?:legit(?:imate)?|benign|clean (?:exe\w*|binary|file|dll|app\w*)|known.good|(?:allow|white).?list(?:ed)?|false.positives?)\b|\b(?:do not|don't|never) block\b|\bnot malicious\b/i;
/** "Legitimate site, compromised" lists a threat, and "False positives: contact us" heads a blocklist. */
export const DOES_NOT_CLEAR =
  /compromis|hack|hijack|inject|infect|trojani|looking|imperson|spoof|report|contact|please|remov|appl(?:y|ied)|filter|exclud|@|:\/\//i;

/** Whether a remark, or a comment above some values, says that they are not to be blocked. */
export function saysHarmless(remark: string | undefined): boolean {
  return remark !== undefined && CLEARS.test(remark) && !DOES_NOT_CLEAR.test(remark);
}

/** `allowlist.txt`, `ip_whitelist.csv`. */
export function namesAnAllowlist(fileName: string): boolean {
  return (
    /^(?:[a-z]+[-_ ])?(?:allow|white)[-_ ]?list(?:\.\w+)?$/i.test(fileName) &&
    !/^(?:no[nt]?|without)[-_ ]/i.test(fileName)
  );
}
