import { z } from 'zod';
import { t } from '../i18n';
import { LANGUAGES } from '../languages';
import { LIMITS } from '../limits';
import { SEVERITIES_ASCENDING } from '../severity';

// Pages may evaluate no script, and zod would try to. This must come before the first schema.
if ('document' in globalThis) z.config({ jitless: true });

export const Id = z.guid({ error: () => t('This is not a valid id.') }).toLowerCase();
export const CalendarDate = z.iso
  .date({ error: () => t('Enter a date, such as 2026-03-31.') })
  .refine((date) => date >= '1970' && date < '2200', { error: () => t('Enter a date between 1970 and 2199.') });
export const Instant = z.iso.datetime({ offset: true });
export const Severity = z.enum(SEVERITIES_ASCENDING);
export const SeverityCounts = z.record(Severity, z.int());
export const Money = z.int().min(0);
/** Money as it is typed. */
export const Amount = z.int().min(0).max(LIMITS.amount);
/** An amount that can be a loss, such as a margin. */
export const SignedMoney = z.int();

/** Another record, named because the reader may not be able to open it. */
export const Reference = z.object({ id: Id, name: z.string() });
export type Reference = z.infer<typeof Reference>;

/** What every record in a reply has. */
export const StoredRecord = z.object({ id: Id, createdAt: Instant, can: z.array(z.string()) });
export const VersionedRecord = StoredRecord.extend({ version: z.int() });

/** A record as the browser must assume it: what every audience gets, and perhaps what the widest gets. */
export type AnyView<Narrowest extends z.ZodType, Widest extends z.ZodType> = z.infer<Narrowest> &
  Partial<z.infer<Widest>>;

export const Name = z.string().trim().min(1).max(200);
export const ShortText = z.string().trim().max(500);
export const LongText = z.string().max(LIMITS.textCharacters);
export const Percentage = z.number().min(0).max(100).multipleOf(0.01);
export const Version = z.int().optional();
export const ByModel = z.boolean().optional().describe('Marks this write in the history as a model’s words');
/** The address in `Name <address>` or a `mailto:` link. */
const bareAddress = (text: string): string =>
  (/<([^<>]+)>$/.exec(text.slice(-300))?.[1] ?? text).replace(/^mailto:/i, '').trim();

export const Email = z
  .string()
  .trim()
  .overwrite(bareAddress)
  .toLowerCase()
  .max(254)
  .regex(z.regexes.html5Email, { error: () => t('Enter an email address, such as name@example.com.') });
export const EmailOrEmpty = ShortText.overwrite(bareAddress)
  .toLowerCase()
  .refine((text) => text === '' || Email.safeParse(text).success, {
    error: () => t('Enter an email address, such as name@example.com.'),
  });
export const Currency = z
  .string()
  .toUpperCase()
  .refine((code) => Intl.supportedValuesOf('currency').includes(code), {
    error: () => t('Enter a currency code, such as USD.'),
  });

export const endsBeforeStart = (): string => t('The last day cannot be before the first.');
/** The arguments of `refine` for anything with a first and a last day. */
export const endsAfterStart: [
  (days: { startsOn: string; endsOn: string }) => boolean,
  { path: string[]; error: () => string },
] = [({ startsOn, endsOn }) => endsOn >= startsOn, { path: ['endsOn'], error: endsBeforeStart }];

export const Warnings = z.array(z.string());

/** A change to settings that each have a default: what it leaves out stays as it is. */
export function changesTo<Shape extends Record<string, z.ZodDefault | z.ZodPrefault>>(
  settings: Shape,
): z.ZodObject<
  { [Name in keyof Shape]: z.ZodOptional<Shape[Name]['def']['innerType']> } & { version: typeof Version }
> {
  const fields = Object.entries(settings).map(([name, type]) => [name, z.optional(type.unwrap())]);
  return z.strictObject({ ...(Object.fromEntries(fields) as z.ZodRawShape), version: Version }) as never;
}

export const Language = z.enum(LANGUAGES);
