const CAPITALS = /\b(cve|cvss|epss|ioc|ip|kev|mfa|misp|nvd|ssvc|stix|taxii|tlp|url)(?=s?\b)/gi;
const UNITS = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const;

export const formatNumber = (value: number): string => value.toLocaleString('en');
export const formatPercent = (share: number): string => `${Math.round(share * 100)}%`;
export const formatCount = (count: number, noun: string): string =>
  `${formatNumber(count)} ${noun}${count === 1 ? '' : 's'}`;

/** Days and times are in UTC, as the service counts them. */
export const formatDay = (time: string): string => time.slice(0, 10);
export const formatTime = (time: string): string => `${formatDay(time)} ${time.slice(11, 16)} UTC`;

/** `in 3 hours`, `2 days ago`. */
export function formatDistance(time: string): string {
  const seconds = (Date.parse(time) - Date.now()) / 1000;
  const unit = UNITS.find(([, length]) => Math.abs(seconds) >= length);
  if (!unit) return 'just now';
  return new Intl.RelativeTimeFormat('en').format(Math.trunc(seconds / unit[1]), unit[0]);
}

/** A code as words: `known_exploited_cve` is `Known exploited CVE`. */
export function inWords(code: string): string {
  const words = code.replaceAll('_', ' ').replace(CAPITALS, (word) => word.toUpperCase());
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** One long word loses its middle, because indicators often differ only at their ends. */
export function shorten(text: string, most: number): string {
  const characters = [...text];
  if (characters.length <= most) return text;
  const end = text.includes(' ') ? [] : characters.slice(-6);
  return [...characters.slice(0, most - 1 - end.length), '…', ...end].join('');
}
