import { z } from 'zod';
import { t } from '../i18n';
import { TimeZone } from './auth';
import { HolidayRegion } from './capacity';
import { Currency, Id, Language, Name, ShortText, Version } from './common';

const Names = z
  .array(Name)
  .min(1)
  .max(200)
  .overwrite((names) => [...new Set(names)]);
const Days = z.int().min(1).max(3650);

/** Every setting has a default, so a firm stored before a setting existed still reads. */
export const FirmSettings = z.object({
  fixDeadlineDays: z
    .object({ critical: Days, high: Days, medium: Days, low: Days })
    .default({ critical: 7, high: 30, medium: 90, low: 120 }),
  retestDays: Days.default(7),
  riskAcceptanceDays: Days.default(180),
  /** How long a chat waits for someone to accept it. */
  chatWaitMinutes: z.int().min(1).max(60).default(3),
  /** How long an archived customer is kept before it is deleted. With null, for good. */
  archivedRetentionMonths: z.int().min(1).max(240).nullable().default(null),
  selfSignUp: z.boolean().default(false),
  breachCheck: z.boolean().default(true),
  breachRangeUrl: z
    .url({ protocol: /^https?$/, error: () => t('Enter an address that starts with https://.') })
    .max(500)
    .default('https://api.pwnedpasswords.com/range'),
  /** Empty when there is none. */
  partnerPortalUrl: z
    .string()
    .trim()
    .max(500)
    .refine(
      (url) => url === '' || (URL.canParse(url) && /^(https:\/\/|http:\/\/(localhost|127\.0\.0\.1)([:/]|$))/.test(url)),
      { error: () => t('Enter an address that starts with https://.') },
    )
    .default(''),
  /** Of the firm's own words, and of new customers. */
  language: Language.default('en-US'),
  /** The firm's legal name and address, on its own quotes. */
  quoteSender: ShortText.default(''),
  /** For the files that accounting programs import. */
  accounting: z
    .object({
      paymentDays: z.int().min(0).max(365),
      dateOrder: z.enum(['month-first', 'day-first']),
      accountCode: ShortText,
      taxedType: ShortText,
      untaxedType: ShortText,
    })
    .default({ paymentDays: 30, dateOrder: 'month-first', accountCode: '', taxedType: '', untaxedType: '' }),
  hoursPerDay: z.number().min(1).max(24).multipleOf(0.25).default(8),
  /** Whose public holidays an engineer has, unless they have their own. */
  holidayRegion: HolidayRegion.default(''),
  /** The managers and sales whom an admin has named to see costs and margins. */
  costReaderIds: z.array(Id).max(100).default([]),
  twoPersonRule: z.boolean().default(true),
  industries: Names.default([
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
  findingCategories: Names.default([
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

export const FirmChanges = z
  .strictObject({ name: Name, timeZone: TimeZone, currency: Currency, version: Version })
  .partial();

/** The firm, a vendor or a customer, with the further fields that its own record shows this reader. */
export const OwnCompany = z.looseObject({ id: Id, name: z.string(), version: z.int(), can: z.array(z.string()) });
export type OwnCompany = z.infer<typeof OwnCompany>;

/** `server` is null when mail is written to the outbox folder. */
export const MailSetup = z.object({
  server: z.string().nullable(),
  from: z.string(),
  /** How many mails lie in the outbox, having reached nobody. */
  unsent: z.int(),
  /** How many the mail server has refused, or could not be given yet. */
  failed: z.int(),
});
export type MailSetup = z.infer<typeof MailSetup>;
