const id = (type: string, number: number) => `${type}--00000000-0000-4000-8000-${String(number).padStart(12, '0')}`;

function attackObject(
  type: string,
  number: number,
  externalId: string,
  name: string,
  rest: object = {},
  cites: object[] = [],
) {
  return {
    type,
    id: id(type, number),
    name,
    x_mitre_domains: ['enterprise-attack'],
    external_references: [{ source_name: 'mitre-attack', external_id: externalId }, ...cites],
    ...rest,
  };
}

export const ATTACK = {
  type: 'bundle',
  objects: [
    attackObject(
      'intrusion-set',
      1,
      'G9001',
      'APT91',
      { aliases: ['APT91', 'Velvet Otter', 'Tundra Lynx', 'COPPER'] },
      [
        {
          source_name: 'Acme 2025',
          url: 'https://www.acme.example/blog/long-winter/',
          description: 'Acme Labs. (2025, March 4). A Long Winter in the Mail Server. Retrieved May 1, 2025.',
        },
      ],
    ),
    attackObject('intrusion-set', 2, 'G9002', 'APT92', { aliases: ['APT92', 'Tundra Lynx'] }),
    attackObject('intrusion-set', 3, 'G9003', 'Zorvex'),
    attackObject('intrusion-set', 4, 'G9004', 'Glimworm Team'),
    attackObject('malware', 5, 'S9001', 'Zorvex'),
    attackObject('malware', 6, 'S9002', 'Quillback'),
    attackObject('malware', 7, 'S9003', 'Crown'),
    attackObject('malware', 8, 'S9004', 'NightGlass'),
    attackObject('tool', 9, 'S9005', 'at'),
    attackObject('attack-pattern', 10, 'T9001', 'Lure Delivery'),
    attackObject('attack-pattern', 11, 'T9001.001', 'Lure Attachment'),
  ],
};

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
