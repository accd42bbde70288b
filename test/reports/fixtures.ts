import { attackBundle, attackObject } from '../support/graph-files.js';

const group = (id: string, name: string, aliases: string[] = []) =>
  attackObject('intrusion-set', id, name, { aliases });

const apt91 = group('G9001', 'APT91', ['Velvet Otter', 'Tundra Lynx', 'COPPER']);
apt91.external_references.push({
  source_name: 'Acme 2025',
  url: 'https://www.acme.example/blog/long-winter/',
  description: 'Acme Labs. (2025, March 4). A Long Winter in the Mail Server. Retrieved May 1, 2025.',
});

export const ATTACK = attackBundle([
  apt91,
  group('G9002', 'APT92', ['Tundra Lynx']),
  group('G9003', 'Zorvex'),
  group('G9004', 'Glimworm Team'),
  ...['Zorvex', 'Quillback', 'Crown', 'NightGlass'].map((name, at) => attackObject('malware', `S900${at}`, name)),
  attackObject('tool', 'S9005', 'at'),
  attackObject('attack-pattern', 'T9001', 'Lure Delivery'),
  attackObject('attack-pattern', 'T9001.001', 'Lure Attachment'),
]);

export interface Item {
  title: string;
  link?: string;
  date?: string;
  text?: string;
}

export function rss(publisher: string, items: Item[]) {
  const element = (name: string, value?: string) => (value ? `<${name}><![CDATA[${value}]]></${name}>` : '');
  const entries = items.map(
    ({ title, link, date, text }) =>
      `<item>${element('title', title)}${element('link', link)}${element('pubDate', date && new Date(date).toUTCString())}${element('description', text)}</item>`,
  );
  return `<?xml version="1.0"?><rss version="2.0"><channel><title>${publisher}</title>${entries.join('')}</channel></rss>`;
}
