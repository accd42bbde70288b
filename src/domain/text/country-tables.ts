/** Everyday names where ISO 3166 has a formal one (first), and other names in use. */
export const COUNTRY_NAMES: Readonly<Record<string, readonly string[]>> = {
  AE: ['United Arab Emirates', 'U.A.E.'],
  BA: ['Bosnia and Herzegovina', 'Bosnia'],
  BN: ['Brunei'],
  BO: ['Bolivia', 'Bolivia (Plurinational State of)'],
  BY: ['Belarus', 'Belorussia'],
  CD: ['Democratic Republic of the Congo', 'DR Congo', 'Congo (Democratic Republic of the)', 'Congo-Kinshasa'],
  CG: ['Republic of the Congo', 'Congo', 'Congo-Brazzaville'],
  CI: ['Ivory Coast'],
  CN: ['China', 'PRC', 'Mainland China'],
  CV: ['Cape Verde', 'Cabo Verde'],
  DE: ['Germany', 'Deutschland'],
  FK: ['Falkland Islands'],
  FM: ['Micronesia'],
  GB: [
    'United Kingdom',
    'Britain',
    'England',
    'Scotland',
    'Wales',
    'Northern Ireland',
    'United Kingdom of Great Britain and Northern Ireland',
  ],
  GM: ['Gambia'],
  IR: ['Iran', 'Iran (Islamic Republic of)'],
  KP: ['North Korea', 'DPRK', "Democratic People's Republic of Korea", "Korea (Democratic People's Republic of)"],
  KR: ['South Korea', 'ROK'],
  LA: ['Laos'],
  MD: ['Moldova', 'Republic of Moldova'],
  MF: ['Saint Martin'],
  MK: ['North Macedonia', 'Macedonia'],
  MM: ['Myanmar', 'Burma'],
  MO: ['Macao', 'Macau'],
  NL: ['Netherlands', 'Holland'],
  PS: ['Palestine', 'Palestinian Territories', 'Palestine, State of', 'Gaza', 'Gaza Strip', 'West Bank'],
  RU: ['Russia'],
  SX: ['Sint Maarten'],
  SY: ['Syria'],
  SZ: ['Eswatini', 'Swaziland'],
  TL: ['Timor-Leste', 'East Timor'],
  TR: ['Turkey'],
  TW: ['Taiwan', 'Republic of China'],
  TZ: ['Tanzania', 'Tanzania, United Republic of'],
  US: ['United States'],
  VA: ['Vatican City', 'Vatican', 'Holy See'],
  VE: ['Venezuela', 'Venezuela (Bolivarian Republic of)'],
  VG: ['British Virgin Islands'],
  VI: ['United States Virgin Islands'],
  VN: ['Vietnam', 'Viet Nam'],
};

export const DEMONYMS = `AE Emirati, AF Afghan, AL Albanian, AM Armenian, AR Argentine, AR Argentinian, AT Austrian,
  AU Australian, AZ Azerbaijani, BD Bangladeshi, BE Belgian, BG Bulgarian, BH Bahraini, BR Brazilian, BY Belarusian,
  BY Belarussian, BY Belorussian, CA Canadian, CH Swiss, CL Chilean, CN Chinese, CO Colombian, CU Cuban, CY Cypriot,
  CZ Czech, DE German, DK Danish, DZ Algerian, EC Ecuadorian, EE Estonian, EG Egyptian, ES Spanish, ET Ethiopian,
  FI Finnish, FR French, GB British, GE Georgian, GR Greek, HR Croatian, HU Hungarian, ID Indonesian, IE Irish,
  IL Israeli, IN Indian, IQ Iraqi, IR Iranian, IT Italian, JO Jordanian, JP Japanese, KE Kenyan, KG Kyrgyz,
  KH Cambodian, KP North Korean, KR South Korean, KW Kuwaiti, KZ Kazakh, KZ Kazakhstani, LB Lebanese, LK Sri Lankan,
  LT Lithuanian, LV Latvian, LY Libyan, MA Moroccan, MD Moldovan, MM Burmese, MN Mongolian, MX Mexican, MY Malaysian,
  NG Nigerian, NL Dutch, NO Norwegian, NP Nepalese, NP Nepali, OM Omani, PE Peruvian, PH Filipino, PH Philippine,
  PK Pakistani, PL Polish, PS Palestinian, PT Portuguese, QA Qatari, RO Romanian, RS Serbian, RU Russian, SA Saudi,
  SA Saudi Arabian, SD Sudanese, SE Swedish, SG Singaporean, SK Slovak, SY Syrian, TH Thai, TJ Tajik, TN Tunisian,
  TR Turkish, TW Taiwanese, UA Ukrainian, US American, UZ Uzbek, VE Venezuelan, VN Vietnamese, YE Yemeni,
  ZA South African`;

/** Phrases that hold a country's name and mean something else. */
export const NOT_COUNTRIES = `New Mexico, New Jersey, New England, New South Wales, Georgia Tech, South China Sea,
  East China Sea, South China, Indian Ocean, Indian subcontinent, Latin American, South American, North American,
  Central American, Native American, China Chopper, Guinea pig, Gulf of Mexico, Gulf of Oman, Cuba ransomware`;

const EU = 'AT BE BG HR CY CZ DK EE FI FR DE GR HU IE IT LV LT LU MT NL PL PT RO SK SI ES SE';
const NORDICS = 'DK FI IS NO SE';
const BALTICS = 'EE LV LT';
const BALKANS = 'AL BA BG GR HR ME MK RO RS SI XK';
const EASTERN_EUROPE = `BY BG CZ HU MD PL RO RU SK UA ${BALTICS}`;
const CENTRAL_EUROPE = 'AT CH CZ DE HU LI PL SI SK';
const EUROPE = `${EU} ${NORDICS} ${BALKANS} ${EASTERN_EUROPE} AD CH GB LI MC SM VA`;
const GULF = 'AE BH KW OM QA SA';
const MIDDLE_EAST = `${GULF} EG IL IQ IR JO LB PS SY TR YE`;
const NORTH_AFRICA = 'DZ EG LY MA SD TN';
const WEST_AFRICA = 'BF BJ CI CV GH GM GN GW LR ML MR NE NG SL SN TG';
const EAST_AFRICA = 'BI DJ ER ET KE KM MG MU MW MZ RW SC SO SS TZ UG ZM ZW';
const CENTRAL_AFRICA = 'AO CD CF CG CM GA GQ ST TD';
const SOUTHERN_AFRICA = 'BW LS NA SZ ZA';
const SUB_SAHARAN_AFRICA = `${WEST_AFRICA} ${EAST_AFRICA} ${CENTRAL_AFRICA} ${SOUTHERN_AFRICA}`;
const AFRICA = `${NORTH_AFRICA} ${SUB_SAHARAN_AFRICA}`;
const EAST_ASIA = 'CN HK JP KP KR MN MO TW';
const SOUTHEAST_ASIA = 'BN ID KH LA MM MY PH SG TH TL VN';
const SOUTH_ASIA = 'AF BD BT IN LK MV NP PK';
const CENTRAL_ASIA = 'KG KZ TJ TM UZ';
const OCEANIA = 'AU FJ FM GU KI MH NR NZ PG PW SB TO TV VU WS';
const CENTRAL_AMERICA = 'BZ CR GT HN NI PA SV';
const CARIBBEAN = 'AG BB BS CU DM DO GD HT JM KN LC PR TT VC';
const SOUTH_AMERICA = 'AR BO BR CL CO EC GY PE PY SR UY VE';
const LATIN_AMERICA = `MX ${CENTRAL_AMERICA} ${CARIBBEAN} ${SOUTH_AMERICA}`;

/** Names of a region, and its countries. */
export const REGIONS: readonly (readonly [names: string, codes: string])[] = [
  ['EU, European Union, EU27', EU],
  ['EEA, European Economic Area', `${EU} IS LI NO`],
  ['Europe, European', EUROPE],
  ['Western Europe, West Europe', 'AT BE CH DE ES FR GB IE IT LI LU MC NL PT'],
  ['Eastern Europe, East Europe', EASTERN_EUROPE],
  ['Central Europe', CENTRAL_EUROPE],
  ['CEE, Central and Eastern Europe', `${EASTERN_EUROPE} ${BALKANS}`],
  ['Northern Europe, North Europe', `${NORDICS} ${BALTICS} GB IE`],
  ['Southern Europe, South Europe', 'CY ES GR IT MT PT'],
  ['Nordics, Nordic', NORDICS],
  ['Scandinavia', 'DK NO SE'],
  ['Baltics, Baltic', BALTICS],
  ['Balkans, Southeast Europe', BALKANS],
  ['Benelux', 'BE LU NL'],
  ['DACH', 'AT CH DE'],
  ['Iberia', 'ES PT'],
  ['UKI, UK&I, British Isles', 'GB IE'],
  ['Caucasus', 'AM AZ GE'],
  ['CIS, Commonwealth of Independent States', `AM AZ BY MD RU ${CENTRAL_ASIA}`],
  ['Middle East, Mideast, Near East, Western Asia, West Asia', MIDDLE_EAST],
  ['Gulf, GCC, Persian Gulf', GULF],
  ['MENA, Middle East and North Africa', `${MIDDLE_EAST} ${NORTH_AFRICA}`],
  ['MEA, Middle East and Africa', `${MIDDLE_EAST} ${AFRICA}`],
  ['EMEA', `${EUROPE} ${MIDDLE_EAST} ${AFRICA}`],
  ['Africa', AFRICA],
  ['North Africa, Northern Africa', NORTH_AFRICA],
  ['West Africa, Western Africa', WEST_AFRICA],
  ['East Africa, Eastern Africa', EAST_AFRICA],
  ['Central Africa, Middle Africa', CENTRAL_AFRICA],
  ['Southern Africa', SOUTHERN_AFRICA],
  ['Sub-Saharan Africa', SUB_SAHARAN_AFRICA],
  ['Asia', `${EAST_ASIA} ${SOUTHEAST_ASIA} ${SOUTH_ASIA} ${CENTRAL_ASIA}`],
  ['East Asia, Eastern Asia, Northeast Asia, Far East', EAST_ASIA],
  ['Southeast Asia, South-eastern Asia, SE Asia, SEA, ASEAN', SOUTHEAST_ASIA],
  ['South Asia, Southern Asia', SOUTH_ASIA],
  ['Central Asia', CENTRAL_ASIA],
  ['Greater China', 'CN HK MO TW'],
  ['APAC, APJ, APJC, JAPAC, Asia-Pacific, Indo-Pacific', `${EAST_ASIA} ${SOUTHEAST_ASIA} ${SOUTH_ASIA} ${OCEANIA}`],
  ['Oceania, Pacific', OCEANIA],
  ['ANZ, Australasia', 'AU NZ'],
  // Sales regions are far more often meant by NA than Namibia is.
  ['North America, Northern America, NA, NAM, NAMER, NORAM', 'CA MX US'],
  ['Central America', CENTRAL_AMERICA],
  ['Caribbean', CARIBBEAN],
  ['South America', SOUTH_AMERICA],
  ['Latin America, LATAM', LATIN_AMERICA],
  ['Americas, AMER', `CA US ${LATIN_AMERICA}`],
  ['America', 'US'],
  ['Five Eyes', 'AU CA GB NZ US'],
  ['G7', 'CA DE FR GB IT JP US'],
  ['NATO', `AL BE BG CA CZ DE ES FR GB GR HR HU IT LU ME MK NL PL PT RO SI SK TR US ${NORDICS} ${BALTICS}`],
];
