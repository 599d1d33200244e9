import { TOTP } from 'otpauth';

export const totp = (secret: string, at: string | number = Date.now()) =>
  new TOTP({ secret }).generate({ timestamp: new Date(at).getTime() });
