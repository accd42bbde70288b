/** A kind of thing that an organisation operates, and how it is attacked. */
export interface Surface {
  readonly words: RegExp;
  /** A number covers its sub-techniques. */
  readonly techniques: readonly string[];
  /** The products of this kind, as CISA's catalogue names and describes them. */
  readonly products?: RegExp;
}

export const SURFACES: readonly Surface[] = [
  {
    words: /vpn|remote access|gateway|\bvdi\b|citrix|globalprotect|anyconnect/,
    techniques: ['T1133', 'T1110.003', 'T1110.004'],
    products:
      /vpn|gateway|netscaler|connect secure|globalprotect|pan-os|fortios|sonicos|\bsma\d*\b|adaptive security|big-ip/i,
  },
  {
    words: /firewall|\bedge\b|perimeter|router|load balancer/,
    techniques: ['T1190', 'T1133'],
    products: /firewall|pan-os|fortios|sonicos|firebox|adaptive security|router|ios xe|junos|big-ip|netscaler/i,
  },
  { words: /\brdp\b|remote desktop/, techniques: ['T1021.001', 'T1133', 'T1110'], products: /remote desktop/i },
  { words: /\bssh\b/, techniques: ['T1021.004', 'T1110', 'T1098.004'], products: /ssh/i },
  {
    words: /\bweb(?!mail)|portal|\bapis?\b|\bhttps?\b|e ?commerce|online bank/,
    techniques: ['T1190', 'T1505.003', 'T1110.004'],
    products:
      /http server|tomcat|struts|\biis\b|nginx|weblogic|wordpress|drupal|coldfusion|sharepoint|confluence|magento|log4j|spring|react|\bphp\b/i,
  },
  {
    words: /mail|\bowa\b|\bsmtp\b|exchange/,
    techniques: ['T1566', 'T1114', 'T1098.002'],
    products: /exchange server|zimbra|roundcube|exim|email|webmail/i,
  },
  {
    words: /file transfer|\bmft\b|\bs?ftp\b/,
    techniques: ['T1190'],
    products: /moveit|goanywhere|ftp|file transfer|cleo/i,
  },
  {
    words: /\bmfa\b|\b2fa\b|multi ?factor|two factor|\bduo\b/,
    techniques: ['T1621', 'T1111', 'T1556.006', 'T1539', 'T1550.004', 'T1098.005'],
  },
  {
    words: /\bsso\b|single sign|saml|federat|oidc|\bidp\b|identity|\biam\b|okta|entra|azure ad|adfs/,
    techniques: [
      'T1606',
      'T1484.002',
      'T1556.007',
      'T1078.004',
      'T1539',
      'T1550.004',
      'T1110.003',
      'T1098.001',
      'T1098.003',
      'T1528',
    ],
  },
  { words: /oauth|\bsaas\b/, techniques: ['T1528', 'T1550.001', 'T1671'] },
  {
    words: /active directory|(?<!azure )\bad\b|kerberos|\bldap\b|domain controller/,
    techniques: [
      'T1558',
      'T1003.003',
      'T1003.006',
      'T1550.002',
      'T1550.003',
      'T1078.002',
      'T1649',
      'T1136.002',
      'T1484',
    ],
  },
  { words: /\bpam\b|privileged|password manager|vault/, techniques: ['T1555', 'T1078'] },
  { words: /\b[emx]dr\b|antivirus|endpoint/, techniques: ['T1562.001', 'T1685'] },
  { words: /\bsiem\b|logging|\bsoc\b/, techniques: ['T1070', 'T1562.002', 'T1685.001', 'T1685.005'] },
  { words: /backup/, techniques: ['T1490', 'T1486'] },
  {
    words: /\bci ?cd\b|devops|software develop|pipeline|github|gitlab/,
    techniques: ['T1195', 'T1552.001', 'T1213.003'],
  },
  { words: /payment|\bpos\b/, techniques: ['T1657', 'T1056'] },
  { words: /\brmm\b|remote (?:work|support|manage)/, techniques: ['T1219', 'T1133'] },
];
