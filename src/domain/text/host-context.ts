import { isOrdinaryWord } from './ordinary-words.js';
import { wordSet } from './words.js';

/** The text on either side of a value, a few words long. */
export interface Surroundings {
  readonly before: string;
  readonly after: string;
}

/** Top-level domains that are far more often a file's ending. */
const FILE_ENDINGS = wordSet('cab java md mov one ps pub py sh so zip target service');
/** Those that are as often either. */
const SHARED_ENDINGS = wordSet('ac ai am app cc com in mk ml mm pf pl pm pt rs run sc tf');
/** Those that end more field names and run-on sentences than hosts. Long endings do too, but for the next set. */
const WORD_ENDINGS = wordSet('am as at be by do id in is it me my no to us');
const HOST_ENDINGS =
  wordSet(`agency app art asia best bid biz blog bond buzz cfd click cloud club com cyou dev digital edu
  example fun gov icu info int life live loan lol mil mobi monster net network ninja onion online org pro quest
  rest sbs services shop site solutions space store support tech today top vip website win work world xyz`);

const NAMESPACE =
  /^(?:(?:java|javax|android|com|org)\.\w+\.|java\.(?:io|net)$|(?:System|WScript|Scripting|self|this|console|logger|Win32|Win64|W32|MSIL|OSX|Trojan|Backdoor)\.|(?:[A-Z][a-z]+\.)+(?:IO|NET)$)/;
const MEMBER_ENDINGS = wordSet('bar foo id inc map pid properties');
const NOT_HOSTS = /^(?:(?:asp|ado|vb)\.net|(?:chcp|command|format|mode|more|tree)\.com)$/i;
const AFTER_A_FILE = /\w\.(?:bat|dll|docx?|exe|go|gz|html?|js|json|md|pdf|ps1|py|sh|txt|zip)(?:,|,? and) $/;
const PASCAL_CASE_ENDING = /\.[A-Z][a-z]+$/;
const SPEAKS_OF_A_HOST =
  /\b(?:domains?|hostnames?|fqdn|c2|c&c|sinkholed?|resolv(?:es?|ed|ing)(?: to)?|dns (?:query|queries|request|lookup)s?(?: for| to)?|(?:beacon|connect|redirect|call|point)\w* (?:out |back )?to|hosted (?:at|on)|contact(?:s|ed)|visit\w*|website)[\s:="'(]{1,3}$/i;
const SPEAKS_OF_A_FILE =
  /\b(?:files?|script|binary|attachment|archive|executable|bundle|module|run|runs|ran|execut\w+|drop(?:s|ped)?|sav\w+(?: it)? as|perl|launch\w+)(?: named| called)?[\s:="'(]{1,3}$/i;

/** Whether something spelt like a domain, and not defanged, is one here rather than a file, a class or a field. */
export function readsAsDomain(written: string, { before, after }: Surroundings): boolean {
  const labels = written.toLowerCase().split('.');
  const ending = labels.at(-1) ?? '';
  if (labels[0] === 'www') return true;
  if (/(?:[^\\]\\|(?:^|[^/])\/|[$%])$/.test(before) && !/\.[a-z]{2,6}\/$/i.test(before)) return false;
  if (after.startsWith('(') || NOT_HOSTS.test(written)) return false;
  if (written.includes('_') && labels.length === 2) return false;
  if (SPEAKS_OF_A_HOST.test(before)) return true;
  if (FILE_ENDINGS.has(ending) || PASCAL_CASE_ENDING.test(written)) return false;
  if (NAMESPACE.test(written)) return false;
  const amongFiles = ending !== 'com' && labels.length === 2 && AFTER_A_FILE.test(before);
  if (SHARED_ENDINGS.has(ending) && (amongFiles || SPEAKS_OF_A_FILE.test(before))) return false;
  if (/^[A-Z][a-z]+\.(?:app|p[lm])$/.test(written)) return false;
  if (!/^(?:com|net|org)$/.test(ending) && /[a-z][A-Z]/.test(written)) return false;
  if (ending.length === 2 ? !WORD_ENDINGS.has(ending) : HOST_ENDINGS.has(ending) || ending.startsWith('xn--'))
    return true;
  // What is left ends in a word, as `process.name` and `user.id` do. Names in code have no hyphens.
  if (MEMBER_ENDINGS.has(ending)) return written.includes('-');
  return (
    /[-\d]/.test(written) ||
    (!(isOrdinaryWord(ending) && ending.length > 2) &&
      !labels.slice(0, -1).every((label) => label.length > 1 && isOrdinaryWord(label)))
  );
}

const SPEAKS_OF_A_VERSION =
  /(?:\b(?:versions?|ver|v|builds?|releases?|firmware|revision|rev|section|clause|control|oid|patch|hotfix|(?:upgrad|updat|downgrad)\w+ (?:to|from)|(?:fixed|patched) in(?: \w+)?)\.?|[a-z]version|_ver(?:sion)?)["']?[\s:=("']{0,3}$/i;
const NUMBERED_PRODUCT = /(?:\w-?OS|\b(?:[Kk]ernel|Database|Middleware|WebLogic)) $/;
const PRODUCT_AND_SLASH = /\b(?!(?:tcp|udp|icmp|ip|ipv4|https?)\/)[a-z][\w-]*\/$/i;
const VERSION_RANGE =
  /(?:\b(?:before|prior to|through|until|running|runs|we run|installed|than|up to|and including,?|affected (?:is|are))|<=?|\.(?:dll|sys|ocx))\s$/i;
/** It continues a list whose last member had too few or too many numbers to be an address. */
const AFTER_A_VERSION = /(?<![\d.])(?:\d+(?:\.\d+){1,2}|\d+(?:\.\d+){4})(?:,|,? (?:and|or|through)) $/;
const SPEAKS_OF_AN_ADDRESS =
  /\b(?:ips?|ipv4|address(?:es)?|hosts?|server|src|dst|source|destination|client|gateway|dns|c2|from|to|at|on|is|block|allow|deny|ping|check|investigate|peer|remote|local|target|workstation|endpoint|attacker|victim|proxy|and|or|the|then|both|if|when|did|does|has|was)\s$/i;
/** A capital in mid-sentence, or within a word: `on Tomcat`, `FortiOS`. */
const AFTER_A_PRODUCT = /(?:[\w,;] [A-Z][\w-]*|\b[A-Z]?[a-z]+[A-Z]\w*)(?<!ed|ing) $/;
/** Software that logs and tickets name in any letter case, and that no one runs with an address as its argument. */
const SOFTWARE =
  wordSet(`acrobat activemq apache app application chrome confluence django drupal dropbear elasticsearch exchange
  exim firefox gitlab glibc grafana httpd java jboss jenkins jetty jira joomla jquery libcurl library libxml2 log4j magento moodle
  nginx openjdk openssh openssl package php plugin rails roundcube samba software spring sqlite struts tomcat vcenter weblogic
  websphere wordpress zimbra zlib`);
const SAID_OF_A_VERSION =
  /^ (?:(?:is|was|has been) (?:released|installed|bundled|shipped|outdated)|release[ds]?|fixes|ships|introduce[ds])\b/i;
const AFTER_A_BROWSER = /\b(?:Chrom(?:e|ium)|Edge|Firefox|Opera) $/;
const WELL_KNOWN_RESOLVER = /^(?:(\d)\.\1\.\1\.\1|8\.8\.4\.4|1\.0\.0\.1)$/;

/** Whether four numbers with dots between them are a version, section number or netmask here rather than an address. */
export function readsAsVersion(written: string, { before, after }: Surroundings): boolean {
  if (SPEAKS_OF_A_VERSION.test(before) || (PRODUCT_AND_SLASH.test(before) && !/\/[\w-]+\/$/.test(before))) return true;
  if (/^(?:\.0){3}$/.test(written.slice(written.indexOf('.')))) return true;
  if (/^(?: (?:and|or) (?:earlier|later|prior|below|above|newer|older)|-(?:h\d|rc|beta|alpha|p\d))/i.test(after))
    return true;
  const [major = 0, minor = 0, patch = 0] = written.split('.').map(Number);
  if (major === 255 || (AFTER_A_BROWSER.test(before) && minor === 0)) return true;
  if (major === 0 || (major <= 30 && AFTER_A_VERSION.test(before))) return true;
  if (major > 30 || minor > 30 || patch > 50 || WELL_KNOWN_RESOLVER.test(written)) return false;
  const wordBefore = /(\w+) $/.exec(before)?.[1]?.toLowerCase() ?? '';
  return (
    SAID_OF_A_VERSION.test(after) ||
    (major !== 10 && SOFTWARE.has(wordBefore)) ||
    VERSION_RANGE.test(before) ||
    NUMBERED_PRODUCT.test(before) ||
    (AFTER_A_PRODUCT.test(before) && major !== 10 && !SPEAKS_OF_AN_ADDRESS.test(before))
  );
}
