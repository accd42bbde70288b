const ADDRESS = 'ip(?:v[46])?(?:_?addr(?:ess)?)?|addr(?:ess)?|host(?:_?name)?';

/** The names under which publishers head each kind of column. The first kind that matches a name has it. */
const HEADINGS = {
  value: /^(?:(?:indicator|ioc|observable|artifact)s?(?:_value)?|value|data|indicators?_of_compromise)$/,
  pattern: /^(?:stix_)?pattern$/,
  origin: new RegExp(`^(?:(?:src|source|client|local|internal|victim|id_orig)_?(?:${ADDRESS}|h)(?:e?s)?|src)$`),
  destination: new RegExp(`^(?:dst|dest|destination|remote|id_resp)(?:_?(?:${ADDRESS}|h)(?:e?s)?)?$`),
  typedValue: new RegExp(
    `^(?:(?:dst|dest|destination|c2|malicious|phishing|remote|attacker|sender)_)?(?:${ADDRESS}|domain(?:_?name)?|fqdn|url|uri|e_?mail(?:_address)?|sender|(?:file_)?hash|(?:file_)?(?:md5|sha_?(?:1|256|512))(?:_hash)?)(?:e?s)?$`,
  ),
  type: /^(?:(?:indicator|ioc|entity|observable|artifact|value)_?)?(?:type|kind)$/,
  port: /^(?:(?:dst|dest|destination|remote|c2)_?)?port$/,
  confidence: /^(?:abuse_)?confidence(?:_level|_score)?$/,
  lastSeen: /^(?:date_)?last_?(?:seen|observed|online|active)(?:_\w+)?$/,
  firstSeen: /^(?:date_)?(?:first_?(?:seen|observed)|detected|detection_date|observed|seen)(?:_\w+)?$/,
  validUntil: /^(?:valid_(?:until|to)|expir(?:es|y|ation))(?:_?(?:date|time|at|on|utc))*$/,
  listed:
    /^(?:date_?(?:added|time)?|time_?stamp|(?:added|created|published|reported|listed|updated|modified)(?:_(?:at|on|date))?|valid_from)(?:_utc)?$/,
  malware: /^(?:malware(?:_?family|_?name)?|family)$/,
  actor: /^(?:(?:threat_?)?actor|intrusion_set|adversary|attribution)$/,
  campaign: /^campaign$/,
  technique: /^(?:mitre_?)?(?:att_?a?ck_?)?(?:techniques?|ttps?)(?:_ids?)?$/,
  tags: /^(?:tags?|(?:object_)?labels?)$/,
  threat: /^(?:classification|verdict|disposition|category|threat(?:_type)?)$/,
  status: /^(?:(?:ioc_|indicator_)?(?:status|state)|action|role|reputation|assessment|resolution|outcome)$/,
  revoked: /^(?:is_)?(?:revoked|withdrawn|deleted)$/,
  harmless: /^(?:is_)?(?:benign|false_positive|(?:allow|white)_?listed)$/,
  comment: /^(?:description|comments?|notes?|context|details?)$/,
  reference: /^(?:references?|source|link|tweet|report)(?:_url|_link)?$/,
  tlp: /^(?:tlp(?:_?\w+)?|traffic_light_protocol)$/,
  toIds: /^(?:to_ids|(?:is_)?malicious|block|enabled|(?:is_)?active)$/,
} as const;

export type Role = keyof typeof HEADINGS;

const ROLES = Object.keys(HEADINGS) as Role[];

export function roleOf(column: string): Role | undefined {
  return column.length > 60 ? undefined : ROLES.find((role) => HEADINGS[role].test(column));
}

/** A column that may hold a bare TLP level among other things. */
export const MAY_MARK = /marking|sharing|handling|distribution|classification|sensitivity/;
/** In a table with such a column, a host is the machine on which something was found. */
export const OF_AN_ENDPOINT = /^(?:user(?:_?name)?|device(?:_?name)?|computer(?:_?name)?|endpoint|process(?:_\w+)?)$/;
/** In a table with such a column, a plain `email` is that person's. */
export const OF_A_PERSON = /analyst|owner|contact|reporter|(?:reported|added|submitted)_by|recipient|^to$/;
/** Beside a lookalike, such a column holds what it imitates. */
export const OF_A_VICTIM =
  /^(?:legit(?:imate)?|genuine|original|official|brand|target(?:ed)?|victim|impersonated)(?:_|$)/;
/** Even alone, such a column holds no threats. A scanner's `target` or a mail's `original_url` may. */
export const OF_A_BYSTANDER = /^(?:legit(?:imate)?|genuine|official|targeted|victim|impersonated)(?:_|$)/;
export const OF_A_WORK = /^(?:authors?|publisher|published|year)$/;
export const HOST = new RegExp(`^(?:${ADDRESS})$`);
/** Dates that don't say when the value was seen. */
export const OTHER_DATE =
  /compil|regist|whois|creation|due|review|next|expir|until|\bend|(?:^|_)(?:id|no|number|size|bytes|count|port|asn?)$|ticket/;
