export const PURPOSES = ['billing', 'technical', 'emergency', 'signer'] as const;
export type Purpose = (typeof PURPOSES)[number];

const LONGEST_LINE = 500;

/** Who to call, as an authorization prints it. */
export const inOneLine = (contacts: { name: string; phone: string; email: string }[]): string =>
  contacts
    .map(({ name, phone, email }) => [name, phone || email].filter(Boolean).join(', '))
    .join('; ')
    .slice(0, LONGEST_LINE);
