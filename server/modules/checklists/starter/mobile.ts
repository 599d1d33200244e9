import { checklistOf } from './entry';

export const MOBILE = checklistOf(
  'Mobile application',
  'The ids are those of the OWASP Mobile Application Security Verification Standard.',
  {
    Storage: [
      'MASVS-STORAGE-1 | What the app stores | Use every feature, then read its files, databases, preferences and key store.',
      'MASVS-STORAGE-2 | What leaks beside it | Search logs, backups, the keyboard’s cache and shared storage for your test values.',
    ],
    Cryptography: [
      'MASVS-CRYPTO-1 | Algorithms and modes | Trace the calls, and look for weak ciphers, fixed nonces and poor randomness.',
      'MASVS-CRYPTO-2 | Keys | Find where each is made and kept, and search the package for fixed ones.',
    ],
    Authentication: [
      'MASVS-AUTH-1 | Signing in to the server | Test the flow, the tokens’ lifetimes, and what signing out revokes.',
      'MASVS-AUTH-2 | Unlocking on the device | Hook the biometric or PIN result, and see whether a key depends on it.',
      'MASVS-AUTH-3 | Confirming sensitive actions | See whether the server, and not only the app, insists on it.',
    ],
    Network: [
      'MASVS-NETWORK-1 | Encryption and certificates | Intercept with an untrusted certificate and a wrong name, and look for plain traffic.',
      'MASVS-NETWORK-2 | Pinning | Intercept with a trusted authority of your own, on each of the owner’s hosts.',
    ],
    Platform: [
      'MASVS-PLATFORM-1 | Entry points for other apps | Call exported components, links and extensions with values of your own.',
      'MASVS-PLATFORM-2 | Web views | Review bridges and file access, and try to load a foreign page.',
      'MASVS-PLATFORM-3 | What the screen gives away | Check the app switcher, notifications, the clipboard and overlays.',
    ],
    Code: [
      'MASVS-CODE-1 | The oldest system that it runs on | See whether that version still gets security updates.',
      'MASVS-CODE-2 | Forced updates | Present an old version to the server.',
      'MASVS-CODE-3 | Libraries | List them with their versions, and look up their advisories.',
      'MASVS-CODE-4 | Untrusted input | Follow links, files, codes and responses into queries, paths and parsers.',
    ],
    Resilience: [
      'MASVS-RESILIENCE-1 | Rooted devices and emulators | See whether the app notices, and whether the server verifies an attestation.',
      'MASVS-RESILIENCE-2 | Altered packages | Change the app, sign it again and run it.',
      'MASVS-RESILIENCE-3 | Reading the code | Decompile it, and note symbols and logic that help an attacker.',
      'MASVS-RESILIENCE-4 | Debugging and hooking | Attach to the release build.',
    ],
    Privacy: [
      'MASVS-PRIVACY-1 | Permissions and collected data | Compare them with what the features need.',
      'MASVS-PRIVACY-2 | Identifiers | Look for lasting ones and for fingerprinting, in third-party code too.',
      'MASVS-PRIVACY-3 | What users are told | Compare the traffic with the store’s label and the privacy notice.',
      'MASVS-PRIVACY-4 | What users can choose | Refuse consent and delete the account, and watch what is still sent.',
    ],
  },
);
