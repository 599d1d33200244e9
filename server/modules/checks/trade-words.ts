/** Words of the trade that a general dictionary lacks. A plural or possessive of each is accepted too. */
export const TRADE_WORDS = `
allowlist allowlisted allowlisting antimalware argon backend backport backported bcrypt blocklist bruteforce
canonicalization canonicalize changelog ciphersuite ciphertext cleartext clickjacking codebase config cron crypto
cryptographically decrypt decrypted denylist deserialization deserialize deserialized deserializer deserializes
deserializing dockerfile endpoint enumerable exfiltrate exfiltrated exfiltration exploitability failover filesystem
fingerprinting firewalled frontend fuzzer fuzzing ghidra hardcoded hashcat honeypot hostname iframe impacket jailbroken
kerberoasting kerberos keychain keylogger keystore kubectl kubelet kubernetes localhost lockout logout loopback
metasploit microservice middleware mimikatz misconfiguration misconfigured mitigations multifactor multicast namespace
nessus nginx nikto nmap nonce nosniff nuclei parameterized passcode passkey passphrase pentest pentester pentesting
phishing plaintext preauthentication preflight preload prepend proxied ransomware reauthenticate reauthentication redis
remediate remediated remediations retest retested retesting rootkit runtime sandboxed sanitization sanitizer scrypt
serializer smishing spoofable sqlmap subdomain subnet subresource sudo syslog telnet templating terraform tokenization
tokenized toolchain trivy unauthenticated unencrypted unescaped unguessable unhandled unpatched unprivileged unsalted
unsanitized untrusted unvalidated uploader username validator vishing webhook webroot webserver webshell websocket
whitespace wildcard wireshark wordlist workflow
`
  .trim()
  .split(/\s+/);
