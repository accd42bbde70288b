const names = (text: string): string[] => text.trim().split(/\s+/);

/** Malpedia's cluster is left out: its licence is for non-commercial use. */
export const GALAXY_CLUSTERS = names(`
  threat-actor microsoft-activity-group 360net android backdoor banker botnet cryptominers exploit-kit ransomware rat
  stealer tool wiper branded_vulnerability country target-information sector
`);

/** The lists that bear on a verdict. */
export const WARNING_LISTS = names(`
  akamai amazon-aws apple automated-malware-analysis bank-website captive-portals censys-scanning cisco_top10k
  cloudflare cloudflare-top10k common-contact-emails common-ioc-false-positive crl-hostname crl-ip disposable-email
  dynamic-dns eicar.com empty-hashes fastly findip-host github google google-gcp google-gmail-sending-ips googlebot
  ipv6-linklocal link-in-bio lots-project majestic_million microsoft microsoft-azure microsoft-office365
  microsoft-office365-ip microsoft-win10-connection-endpoints multicast oracle-oci parking-domain parking-domain-ns
  phone_numbers public-dns-v4 public-dns-v6 public-ipfs-gateways rfc1918 rfc3849 rfc5735 rfc6598 rfc6761
  second-level-tlds security-provider-blogpost shadowserver shodan-scanning sinkholes smtp-sending-ips telegram-ips
  ti-falsepositives tlds tranco10k url-shortener whats-my-ip wikimedia zscaler
`);
