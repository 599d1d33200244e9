import { tagged } from './entry';

export const MOBILE = tagged('mobile', [
  {
    title: 'Sensitive data is stored unprotected on the device',
    category: 'Data storage',
    cwe: 312,
    metrics: 'AV:P/AC:L/PR:N/UI:N/S:U/C:H/I:N/A:N',
    checks: 'MASVS-STORAGE-1',
    description: '{{asset}} keeps tokens or personal data in plain files, preferences or databases.',
    impact:
      'Whoever gets into the device, or malware with raised rights, can read the data and use the tokens from elsewhere.',
    steps: [
      'Store as little as the app needs, and erase it at sign-out.',
      'Keep secrets in the Keychain, or encrypt them with a key from the Android Keystore, available only while the device is unlocked.',
    ],
  },
  {
    title: 'Sensitive data is written to the device’s log',
    category: 'Data storage',
    cwe: 532,
    metrics: 'AV:L/AC:L/PR:H/UI:N/S:U/C:H/I:N/A:N',
    checks: 'MASVS-STORAGE-2',
    rules: 'mobsf:android_logging',
    description: 'The release build of {{asset}} logs requests, tokens or personal data.',
    impact:
      'The log can be read over a cable and by some preinstalled apps, and leaves the device in crash and support reports.',
    steps: ['Remove debugging output from release builds, and log no request bodies or headers.'],
  },
  {
    title: 'Backups include the app’s secrets',
    category: 'Data storage',
    cwe: 530,
    metrics: 'AV:P/AC:L/PR:L/UI:N/S:U/C:H/I:N/A:N',
    checks: 'MASVS-STORAGE-2',
    rules: 'mobsf:app_allowbackup',
    description: 'The files in which {{asset}} keeps credentials are copied into backups and device transfers.',
    impact: 'Whoever has a backup can read them, or restore a signed-in app on another device.',
    steps: ['Exclude these files with backup rules, and mark Keychain items as being for this device only.'],
  },
  {
    title: 'Keys are built into the app',
    category: 'Secrets',
    cwe: 798,
    metrics: 'AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:L/A:N',
    checks: 'MASVS-CRYPTO-2',
    rules: 'mobsf:android_hardcoded',
    description:
      'The package of {{asset}} holds keys for encryption or for outside services, which are the same for every user.',
    impact: 'Anyone can download the app, extract the keys, and use the services or decrypt the data.',
    steps: ['Revoke the keys.', 'Call such services from your own server, and make encryption keys on each device.'],
  },
  {
    title: 'The app uses weak cryptography',
    category: 'Cryptography',
    cwe: 327,
    metrics: 'AV:L/AC:H/PR:L/UI:N/S:U/C:H/I:N/A:N',
    checks: 'MASVS-CRYPTO-1 WSTG-CRYP-04',
    rules: 'mobsf:android_weak_ciphers mobsf:android_insecure_random',
    description:
      '{{asset}} protects data with an outdated cipher, a mode without integrity, a fixed nonce or predictable random numbers.',
    impact: 'An attacker who gets the protected data may be able to read it or change it unnoticed.',
    steps: [
      'Use the platform’s authenticated encryption, such as AES-GCM with a fresh nonce for each message.',
      'Encrypt stored data again when the app is updated.',
    ],
  },
  {
    title: 'The app does not check certificates',
    category: 'Transport security',
    cwe: 295,
    metrics: 'AV:A/AC:H/PR:N/UI:N/S:U/C:H/I:H/A:N',
    checks: 'MASVS-NETWORK-1',
    rules: 'mobsf:android_insecure_ssl',
    description: '{{asset}} accepts a certificate that no trusted authority issued, or one for another host.',
    impact: 'Anyone on the same network can read and change the app’s traffic, passwords included.',
    steps: [
      'Remove the code that overrides the platform’s checks, in web views too.',
      'Trust test certificates only in the debug build’s configuration.',
    ],
  },
  {
    title: 'The app allows unencrypted connections',
    category: 'Transport security',
    cwe: 319,
    metrics: 'AV:A/AC:H/PR:N/UI:N/S:U/C:H/I:L/A:N',
    checks: 'MASVS-NETWORK-1',
    rules: 'mobsf:clear_text_traffic',
    description:
      '{{asset}} switches off the platform’s rule that connections use TLS, and loads some content over HTTP.',
    impact: 'Anyone on the path can read that traffic and replace what the app is sent.',
    steps: [
      'Use HTTPS throughout, and remove the exceptions from the network security configuration or App Transport Security.',
    ],
  },
  {
    title: 'Biometric unlocking can be bypassed',
    category: 'Authentication',
    cwe: 287,
    metrics: 'AV:P/AC:H/PR:N/UI:N/S:U/C:H/I:H/A:N',
    checks: 'MASVS-AUTH-2 MASVS-AUTH-3',
    description:
      '{{asset}} asks the system whether a fingerprint or face matched, and trusts the answer. No key depends on it.',
    impact: 'Someone who has the device and can alter the running app gets into the account without the owner.',
    steps: [
      'Keep the credential under a hardware key that is released only by a biometric match.',
      'Invalidate that key when a new fingerprint or face is enrolled.',
    ],
  },
  {
    title: 'Other apps can call internal components',
    category: 'Platform',
    cwe: 926,
    metrics: 'AV:L/AC:L/PR:N/UI:R/S:U/C:H/I:L/A:N',
    checks: 'MASVS-PLATFORM-1',
    description:
      '{{asset}} exports screens, services or data providers that are meant only for itself, and checks no permission.',
    impact: 'Another app on the device can read its data or start its functions, past the app’s own lock.',
    steps: [
      'Export only what other apps must reach, and protect that with a signature permission.',
      'Treat everything in an incoming intent as untrusted.',
    ],
  },
  {
    title: 'Deep links act without confirmation',
    category: 'Platform',
    cwe: 939,
    metrics: 'AV:N/AC:L/PR:N/UI:R/S:U/C:L/I:H/A:N',
    checks: 'MASVS-PLATFORM-1 MASVS-CODE-4',
    description: '{{asset}} carries out the action that a link names, with the link’s values, as soon as it is opened.',
    impact:
      'A web page or message can make the app act for its user. Another app can also claim a custom scheme, and receive what is sent to it.',
    steps: [
      'Use verified App Links and Universal Links.',
      'Validate each value, and ask the user before changing anything.',
    ],
  },
  {
    title: 'A web view gives untrusted pages native functions',
    category: 'Platform',
    cwe: 749,
    metrics: 'AV:N/AC:L/PR:N/UI:R/S:U/C:H/I:H/A:N',
    checks: 'MASVS-PLATFORM-2',
    rules: 'mobsf:android_webview',
    description:
      '{{asset}} offers a JavaScript bridge or file access in a web view that can be led to pages of an attacker’s choosing.',
    impact: 'Such a page can call the app’s functions, and read its tokens and files.',
    steps: [
      'Load only your own origins in that view, and open other links in the browser.',
      'Check the origin of each message to the bridge, and switch file access off.',
    ],
  },
  {
    title: 'The release build can be debugged',
    category: 'Configuration',
    cwe: 489,
    metrics: 'AV:P/AC:L/PR:L/UI:N/S:U/C:H/I:H/A:N',
    checks: 'MASVS-RESILIENCE-4',
    rules: 'mobsf:app_is_debuggable',
    description: '{{asset}} is distributed with debugging switched on.',
    impact:
      'Someone with the unlocked device and a cable can read the app’s private files and run code as it, without rooting the device.',
    steps: ['Switch debugging off in release builds, for web views too, and check this in the pipeline.'],
  },
]);
