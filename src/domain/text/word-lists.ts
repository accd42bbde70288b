export const EVERYDAY_WORDS = `
  about above absent abyss access account acres acronym across action active activity actor add address admin advanced
  advisory aeon after again against agenda agent air alarm album alert alien all alley allow alpha alphabet also
  always amnesia amoeba analysis anchor and angel anger angler animal another answer ant any apocalypse apostle
  appetite apple april arcane archer archive archivist area arena arm armor army around arrow art ash ashen ask
  assassin assembly asset assist at atlas atmosphere atom attack attacker audit august aura author auto autumn
  avalanche avatar avenger award aware away axiom baby back backspace bad badge bag ball banana band bandit bank
  banker banner banshee bar base basic basin bat battle beach beacon beagle beam bean bear beast beauty because bed
  bee beer before begin behind bell bellhop benchmark berserk best beta better between big bill bingo bird biscuit bit
  bite bitter bittersweet black blackguard blackjack blackout blade blame blank blast blaze blind blink blister blitz
  blizzard block blood bloodhound bloom blooper blossom blue bluebottle board boat body bolt bomb bone bonus book
  bookworm boom boost boot border boss both bottle bouncer box boy brain branch brand brass brat brave breach bread
  break breakthrough breeze briar brick bridge bright bring broken bronze broomstick brother brotherhood brown brute
  bubble buckeye bud bug build bull bullet bumblebee bunny burn business but butter butterfly button buy cabbage cable
  cacao cactus cake calendar call calypso camera camp campaign can candy cannibal cannon canopy canvas cap capital
  captain car card cardinal care cargo carrot case cash castle cat catch cause cell center chain chair chameleon
  chamois chance change channel chaos chaperone charge charger charm chart chat cheap check cheers cheese cherry chess
  chicken chief child chimera chip chisel choice chopstick chrysalis church cicada circle citadel city claim class
  classic claw clay clean cleaner cleanup clear cleaver click client climb clipper cloak clock clone close cloud
  cloudburst clouded club cluster coal coast cobra coffee coin cold collection collector colony color colossus combine
  combo come comet command comment common company compass computer confidence connect consciousness contact content
  control cook cookie cool copy coral core corn corona coronavirus cost could count country course covenant cover
  covid cow cowboy crab crack craft crane crash crazy cream create credit creeper creepy crew crime crimson crisis
  critical cross crosswalk crow crowd crown crutch cry crypt crystal cube cuckoo cup curator current curse custom
  customer cut cutlet cycle cyclone daily dairy dale damage dance danger dangerous dark dash data date dawn day dead
  deadbolt deadlock deadly deadwood deal dear death decaf december decoy deed deep deeper defender defense defray
  delivery delta demo demon dented deputy desert design desk desolated destroy detail detect device devil dharma
  diamond dice direct dirty disco discovery disdain dishwasher district divergent doctor document dodger does dog
  dogfish doll dollar dolphin domino done donut doom door dot double down dragon dragonfly drama dream dreamland drift
  drifter driftwood drive driver drone drop dry duck duke dumb dummy dune dusk dust dustman dustpan each eagle early
  earth earthworm east easy echelon echo eclipse edge effect egg eggshell eight element elephant elevator elfin elite
  embargo ember emerald emissary empire empty end endurance enemy energy engine enigma enter entropy entry epic
  epsilon equation equinox error eruption escape eternal eternity even event ever every evidence evil evolution
  example executioner exile exit exodus exorcist exotic expand expert explorer explosive express extra extractor eye
  eyeglass facade face fact factory fail fair faith fake falcon fall fallout false family fancy fanny fantasy farm
  fast father fear feather feature february feed ferocious fever fickle field fiesta fight figure file film filter
  final find fine finger fire fireball firebird firewood first fish five fix flag flame flamer flamingo flash
  flashback flat flesh flight flood floor flow flower fly flytrap focus fog follow food fool foot for force forest
  forge form fortune forward found four fox foxtrot foxy frag frame frat free freedom freeze fresh friday friend frog
  from front frost frozen fruit full fun funny fury fusion future galaxy game gamma gamut gang garden gas gasket gate
  gazer gear gearshift general genesis gentlemen get ghost ghostwriter giant gibberish gift gingerbread gingersnap
  girl give glass glimpse global globe glory glow glutton goal goat goblin god godfather goggles golden golem good
  goon goose gopher gored gorilla gosh gotcha grace grand graph graphite grass gravity gray grease great green gremlin
  grey grid grief grok groove ground group grunt guard guardian guerrilla guest guide gun had hail half halo ham
  hammer hand hangman hangover happy harbor hard harpy harvest has hat have havoc hawk haze head health heart heat
  heaven heavy hell hello help her here hermit hero hidden hide high hill hippo his history hit hive hog hold hole
  holiday holy home homeland honey honeybee honor hoodoo hook hope hopscotch horde horizon horn horror horse hot hotel
  hound hour house how human hunt hunter hurricane hussar hydra hyena ice icecap icon idea image immortal impact
  important inc inception incident incognito incubator index industry infection inferno infinity information inner
  input insane inside insight insomnia inter interception interlock international into invoice island issue item its
  ivy jackal jackpot jade jaguar january jest jet jigsaw job join joke joker journal joy judge juice july jump june
  jungle just justice kabob kangaroo kaolin karma keep key keyhole kick kid kill killer kind kindest king kiss kit
  kitten kitty knife knight knot know known koala kraken lab lady lake lambda lamer lamp land landfall landmark
  landslide language large laser last late latest launch law layer lead leader leaf leak learn leash left legacy legal
  legend legion lemon lens leopard less letter level leverage leviathan liberty library lick life light lightning like
  lily lime limit line link lion liquid list little live lizard load local lock lockout locus logic long longhorn look
  loop lord loser loss lost lotus love low luck lucky luminosity lunar lurid lurk lyceum lynx macaw machete machine
  mad made mafia magic magician magnet magnitude mail main major make maker mamba man manager mandrake mango mantis
  manual many map maple marble march marcher marina mark market mask mass master match matrix matter max may maze mean
  mechanical media medium meek meeting mega meh meltdown member memory menu meow message metal meteor method mettle
  micro middle midnight might milk milkmaid mimic mind mine mini minibike minibus minion mint minute mirage mirror
  miss mission mist mistype mix mobile mode model modern mole moment momentum monday money monitor monkey monsoon
  monster month monument moon moonlight moose more morning morphine mosquito most moth mother motion mount mountain
  mouse move movie much mud music must mutant mystery mystic myth mythic name nano nation native nature nautilus near
  nebula nebulae need needle nemesis neon nest neuron neutrino never new news newscaster newsreels next nexus nice
  night nightclub nighthawk nightmare nine ninja nitro noble nocturnal noise none noodle normal north nose nosedive
  not note nothing notice nova november now nuclear nuke number oak oasis object oblique obscene ocean october octopus
  odyssey off offer office ogre oil old omega once one onion only onyx oopsie open operation operator option oracle
  orange orangeade orbit orca orchard orchid order ordinal origin other our out outlaw outsider over overlay owl owner
  oxide oyster ozone pacemaker pack package page pain paint pair palace panda panel panic panther paper paradise
  paradox parallax parasite park parrot part partner party pass past patchwork path patriot pattern pay payment peace
  peach peak pear pearl pen penguin people pep pepper peppy perfect person phantom phase phoenix phone photo pick
  pickaxe pickle pickpocket picture piece pig pilot pine pink pioneer pipe pirate pizza place plague plain plan plane
  planet planetary plant plasma plate platform play playboy player plead please plus pocket poet point poison polar
  police policy polyglot pompous pony poodle pool poor pop popcorn portal post potato power powerless predator premier
  premium present press prestige pretty price pride prime prince princess print prism private prize problem product
  profile program progress project proof prophet protect proton providence public pull pulpy pulsar pulse puma pump
  punch punk pupa puppet pure purge purple push puzzle pyramid quality quantum quarter quasar queen quest question
  quick quiet rabbit raccoon race racoon radar radiant radiation radio rage raid rain rainbow raindrop ramp ranch
  rancor random range ranger rapid rapture rate rattlesnake ratty raven raw ray razor reach read ready real reaper
  reason rebel recent record recovery rector red redact redcap region relay release relic remote report reptile
  request rescue research reset resident resource responder response rest result resume resurrection retro return
  reuse revenge review revive revolution rhino rhombus ribbon rich ride rig right ring riot rip ripple rise risen risk
  river road robin robot rock rocket rogue role roll rook room rose rotor rough round route rover royal rule ruler run
  runner running rush saber sad safe saga sage saint salad salami sale salsa salt saltwater same sample samurai
  sanction sand sandman sandstorm sapphire sarcoma sardonic saturday satyr save scale scar scarab scarecrow scatter
  scatterbrain scavenger scene school schoolboy science scimitar scope score scorpion scout scraper screen sea seal
  search season second secret sector secure security see seed seen select send sense sentinel sepsis september
  sepulcher series serpent service set seven shade shadow shape share shark sharp sharpshooter she sheep sheet sheriff
  shield shift shim shindig shine ship shipshape shock shop shopper short shot should show shrug side sideshow
  sidestep sidewinder siege siesta sigma sign signal silence silent silk silverfish simple since single singularity
  siren site six size skid skill skin skipper skull sky slam slapstick slave sleep sleet slide slingshot sliver slow
  slug small smart smile smoke snail snake snap snatch sniper snoopy snow snowball snowflake social society soft solar
  soldier solid solider solo solution solve some song sorry soul sound source sourdough south space spaceship spark
  sparkle sparrow spartan spear special specter spectre spectrum speed sphinx spice spider spike spin spirit splash
  splinter split spoiler spook sport spot spring spy square squid stack staff stage stamp stand standard star starfish
  start state static station status steal stealth steam steel step stick still sting stinger stitch stock stone stop
  store storm story stowaway strange strategy stream streamer street strike strong student study stupid style subject
  success such sugar suit summary summer summit sun sunday sundown sunless sunny sunrise sunset sunshine sunspot super
  superb superman supernova supper supply support surface surge surprise survey swallowtail swan swarm sweet swift
  switch switcher sword symbiote symbol synapse syndrome table tag tail take talent talk tangelo tango tank target
  task taskmaster tax tea team tear teardrop technique tell tempest template temple ten term terminator termite terror
  test text than thank thanksgiving that the their them theme then theory there these they thief thing think third
  this those threat three through thunder thursday tick ticket tide tiger tilde time tiny tip titan title toast today
  toddler together tollbooth tomorrow top topic torch torn tornado tortoise tortoiseshell total touch tower town toxic
  toy trace track trade traffic trail trailblazer train transfer trap trash travel treasure tree trend trial triangle
  tribe trick trickster trident trigger trinity trip triple troll trouble true trust truth try tsar tsunami tuesday
  turbo turn turtle twin twist two tycoon type typhoon tyrant ugly ultra umbrella under underground unicorn union
  unique unit unity universal unknown unnamed unsafe until uppercut urgent use valley value vamp vampire vanguard
  vanilla vapor vault vector velvet vendetta vendor venom venomous vermin very vice victim victory video view village
  violet viper vision visit vital voice void volt volume vortex voyager voyeur vulture waffle wainscot wait walk wall
  want war warlock warm warning warp warrior was wasp waste watch watchdog water waterspout wave way weapon weather
  wednesday week welcome well were werewolf werewolves west whale what wheel when where which while whirlpool whisper
  white who whole why wild wildfire will win wind window windshield wine wing winner winter wire wise wish wisp witch
  with within without wizard wolf woman wonder wood woody word work worker world wormhole would wraith write wrong
  xtreme year yellow yes yesterday yet you young your zebra zen zeppelin zero zeta zipper zircon zombie zone zoo`;

export const ELEMENTS = `
  actinium aluminum barium bismuth boron bromine calcium carbon cesium chlorine chromium cobalt copper gallium gold
  hafnium helium hydrogen iodine iridium iron krypton lawrencium lithium magnesium manganese mercury neodymium
  neptunium nickel nitrogen oxygen phosphorus platinum plutonium polonium potassium radium silicon silver sodium
  strontium sulphur thallium thorium titanium uranium xenon yttrium zinc zirconium`;

export const COMPUTING_WORDS = `
  0day adware aesni android api app application apt arp attachment authentication autoit autorun aws azure backdoor
  backup bash batch binary bitcoin blog bot botnet browser buffer byte cache calc cert chrome cipher cli cmd code
  coinminer compiler config console cpu credential cron crypt32 crypter crypto cryptominer csp ctf curl cyber dacl
  daemon database dde ddos debug decrypt decryptor default desktop directory discord disk django djvu dll dns docker
  domain download downloader dropbox dropper dump email encoder encrypt encrypted encryption encryptor endpoint excel
  exchange exe executable exploit ext4 extension facebook firefox firewall firmware folder framework ftp function
  gateway generic geneve getpwd git github golang google grep hack hacker handler hardware hash header host html http
  httpclient https implant indicator infostealer injection injector install installer instance intel internet
  intrusion ioc ios java javascript json kernel keyboard keylogger launcher linux lnk loader locker lockscreen log
  logger login mac macos macro mailto malicious malware mbr microsoft miner module mydata net netflix network node
  nodejs null offline online outlook packer packet parser password patch payload pdf perl phish phishing phonenumber
  php ping pingback pixel plugin port powershell process protocol proxy python query ransom ransomware rat recon reg
  registry rgb root rootkit route router ruby runtime rust sandbox scam scan scanner schema screencap script sdk
  server session setup shell shellcode signature skype slack socket socks software spam spyware sql ssh ssl stager
  stealer stopransomware storage string stype sudo synack sync syscon system systemd tar tcp teams telegram terminal
  thread token tool toolkit trojan tunnel twitter update updater upload url usb user utility validator variant version
  virus vnc vpn vulnerability wallet web webmaster webshell website wiki wildcard windows winmm wiper wordpress worm
  xml xserver xxx zip zlib zoom`;

/** Of people, places and figures of myth. */
export const COMMON_NAMES = `
  adam adonis alex alexander alfonso alice alma amos amy andrew andromeda angela anna annabelle anthony anubis apollo
  archie argus armageddon arthur athena aurora azov babylon barbara bart beethoven beijing bella ben bert bob
  brazilian brian bruce caesar caligula callisto carl carlos casper catherine cerberus charles charlie charon
  chihuahua chris christmas cia clara claude confucius cuba cyclops czech dan daniel dante dave david denis dennis
  dexter diana donald edward eleanor elena elise elizabeth elmer emily emma eric erica esmeralda euclid eva everest
  excalibur fargo faust felipe felix fidel formosa frank frankenstein fred gary gauss george godzilla gop grinch hades
  hannah harry hawking helen henry hermes hitler horus houdini hugo hui icarus igor indra ivan jack jacob jake james
  jane jason jeff jennifer jenny jerry jessica jim jimmy joao joe john jordan jose joseph josh juan judy julia jupiter
  jupyter kali karen kate katrina katz kelly ken kevin kim kirov korean larry laura lee lena leo lexus lilith limpopo
  linda lisa loki lorenz louis luca lucas lucifer lucy luke luna maggie malta maria mario marlboro mars martin mary
  matt matthew maui maya medusa merlin mia michael midas mike milan minotaur modi monte morpheus mozart myra nancy
  neptune nevada nick nina noah norton obama oliver olivia olympic omar orion oscar osiris pandora patrick paul pedro
  peter philadelphia pluto polaris popeye poseidon prometheus proteus putin qwerty rachel rambo ramsay ramsey rana
  remus remy rex reynolds richard rick robert robinhood rodrigo roger rorschach russian ryan sabbath saigon saitama
  salvador sam sara sarah satan saturn scott sean seth simon smith sofia sophia sora sparta spartacus stephen steve
  styx susan taurus ted templar terra thomas thor tim timmy tom tony tripoli troy trump turkish ursa valeria valkyrie
  vega venus viagra victor victoria vladimir voldemort vulcan waldo walter william xena ziggy zola zorro`;

export const EVERYDAY_PHRASES = `
  Agent Smith, Animal Farm, Best Crypt, Big Bang, Black Technology, Brain Food, Break out the Box, Cherry Picker,
  Chrome Remote Desktop, Click Me, Copy-Paste, Corona Updates, Cutting Edge, Dark Net, Dark Power, Decryption
  Assistant, Do Not, Dust Storm, Extortion Scam, Good Day, Google Drive, Hide and Seek, High Load, Holy Water,
  International Police Association, Locked File, Locked-In, Log Collector, Mad Max, My Little, Night Sky, No Justice,
  Not Compatible, Outer Space, Outlook Backdoor, Popcorn Time, Private Internet Access, Quick Assist, Rabbit Hole,
  Read The Manual, Red Alert, Red Team, Remote Access, Remote Access Trojan, Remote Admin, Remote Command Execution,
  Remote Control System, Remote Desktop, Remote Utilities, Reverse Shell, Rising Sun, Sands Casino, Shadow Network,
  Skeleton Key, Social Network, Such Security, The Big Bang, The Brotherhood, The Magic, The Mask, Threat Finder,
  Token Control, Trick-Or-Treat, Uh-Oh, Unnamed Actor, Want Money, Windows Remote Desktop, Windows Update, Zero Day,
  Zero Tolerance`;

/** Words that headlines put before `backdoor` or `ransomware` without naming one. */
export const DESCRIPTIONS = `
  advanced anonymous another august automatic bad basic best big brazilian christmas classic common cool critical
  custom czech dangerous december destructive divergent dumb easy evasive evil fake fast february final first free
  full general global good great hidden huge january july june korean last latest light live major malicious many
  march mini mobile modern modular more new next normal november october old one open original other powerful
  powerless private public rapid real recent remote rogue running russian same second september silent simple small
  smart some special standard static stealth stupid super targeted that the this tiny turkish unique unknown unnamed
  unsafe`;

/** Honest makers and their products, whose names some malware has borrowed. */
export const PRODUCT_NAMES = `
  adobe alibaba amazon anydesk apache avast bitdefender bluesky ccleaner cisco citrix cylance eset fireeye fortinet
  kaseya kaspersky mcafee norton nvidia paypal pokemongo safenet sophos swift symantec teamviewer vmware whatsapp
  zimbra`;
