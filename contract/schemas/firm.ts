import { z } from 'zod';

const Days = z.int().min(1).max(3650);

/** Every setting has a default, so a firm stored before a setting existed still reads. */
export const FirmSettings = z.object({
  fixDeadlineDays: z
    .object({ critical: Days, high: Days, medium: Days, low: Days })
    .default({ critical: 7, high: 30, medium: 90, low: 120 }),
  /** How long a chat waits for someone to accept it. */
  chatWaitMinutes: z.int().min(1).max(60).default(3),
  twoPersonRule: z.boolean().default(true),
  industries: z
    .array(z.string())
    .default([
      'Education',
      'Energy and utilities',
      'Financial services',
      'Government',
      'Healthcare',
      'Hospitality',
      'Legal',
      'Logistics',
      'Manufacturing',
      'Media',
      'Non-profit',
      'Retail',
      'Software',
      'Telecommunications',
      'Other',
    ]),
  findingCategories: z
    .array(z.string())
    .default([
      'Access control',
      'Authentication',
      'Business logic',
      'Cloud configuration',
      'Configuration',
      'Cryptography',
      'Exposed service',
      'Information disclosure',
      'Injection',
      'Patching',
      'Session management',
      'Social engineering',
    ]),
});
export type FirmSettings = z.infer<typeof FirmSettings>;
