import type { FastifyRequest } from 'fastify';
import { t } from '@contract/i18n';
import { brandingFor } from '../../access/firm';
import type { Context } from '../../platform/context';
import { ApiError } from '../../platform/errors';
import type { UserRow } from '../../schema/users';

/** A partner controls its host's name, so only its own people and its customers' sign in there. */
export async function belongsOnHost({ db }: Context, { partnerId }: FastifyRequest, user: UserRow): Promise<boolean> {
  return !partnerId || (await brandingFor(db, user)).vendorId === partnerId;
}

export async function requireOwnHost(context: Context, request: FastifyRequest, user: UserRow): Promise<void> {
  if (!(await belongsOnHost(context, request, user)))
    throw new ApiError(
      403,
      'other-host',
      t('That company does not sign in at this address. Use the one in its mails.'),
    );
}
