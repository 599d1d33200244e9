export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

export const NOTIFICATION_TIMEOUT_MS = 5000;
export const LIST_CACHE_MS = 5 * MINUTE_MS;
export const BREAKPOINTS = { xs: 0, sm: 600, md: 1024, lg: 1440, xl: 1920 } as const;
export const RESIZE_DEBOUNCE_MS = 16;
export const DIALOG_TRANSITION_MS = 300;
export const DEFAULT_BRAND_COLOR = '#0F6B66';
export const DEFAULT_PROJECT_TYPE = 'PTaaS';
export const DEFAULT_PAGE_SIZE = 25;
export const PROOFREADING_PAGE_SIZE = 100;

export const SESSION_IDLE_MS = 30 * MINUTE_MS;
export const SESSION_LIFETIME_MS = 12 * HOUR_MS;
/** Sent with a call that no person caused, so that it does not keep a sign-in alive. */
export const BACKGROUND_HEADER = 'x-background';

export const QUESTIONNAIRE_DAYS = 14;
export const QUOTE_VALID_DAYS = 30;
export const PROOFREADING_WORKING_DAYS = 3;

export const BREACH_PREFIX_CHARACTERS = 5;
/** Of zxcvbn's 0 to 4. */
export const LEAST_PASSWORD_SCORE = 3;
export const LOCKDOWN_DAYS = 7;
export const INVITATION_DAYS = 7;
export const UNDO_DELETION_DAYS = 30;

export const IDEMPOTENCY_HEADER = 'idempotency-key';

/** In the order in which a Word file lists them. */
export const FONT_FACES = ['Regular', 'Bold', 'Italic', 'BoldItalic'] as const;
