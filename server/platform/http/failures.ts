import type { FastifyError, FastifyInstance } from 'fastify';
import { z } from 'zod';
import { t } from '@contract/i18n';
import { LIMITS, MEGABYTE } from '@contract/limits';
import { ApiError, badRequest, loggable, tooLarge } from '../errors';

export const Failure = z.object({
  success: z.literal(false),
  code: z.string(),
  message: z.string(),
  error: z.string(),
  fields: z.record(z.string(), z.string()).optional(),
});

function asRefusal(error: FastifyError): ApiError | undefined {
  if (error instanceof ApiError) return error;
  if (error.code === 'FST_ERR_CTP_BODY_TOO_LARGE') {
    return tooLarge(
      t('A request may hold at most {jsonBodyBytes} MB of JSON.', { jsonBodyBytes: LIMITS.jsonBodyBytes / MEGABYTE }),
    );
  }
  if (error.code === 'FST_ERR_CTP_INVALID_MEDIA_TYPE') return badRequest(t('Send the body as application/json.'));
  const status = error.statusCode ?? 500;
  return status < 500 ? new ApiError(status, 'invalid', error.message) : undefined;
}

export function answerFailures(app: FastifyInstance): void {
  app.setErrorHandler(async (error: FastifyError, request, response) => {
    let refusal = asRefusal(error);
    if (!refusal || refusal.status >= 500) request.log.error({ err: loggable(error) }, 'A request failed');
    if (!refusal) {
      refusal = new ApiError(
        500,
        'server-error',
        t('The server could not complete this request (reference {id}).', { id: request.id }),
      );
    }
    const { status, code, message, extra, headers } = refusal;
    const { context } = request;
    if (status === 403 && context?.actor.roles.length) {
      const { id } = request.params as { id?: string };
      const call = `${request.method} ${request.routeOptions.url}`;
      const subject = z.guid().safeParse(id).success && id ? { id } : null;
      await context.transact((work) => work.record('request.refused', subject, [call]));
    }
    return response
      .status(status)
      .headers(headers)
      .type('application/json')
      .send({ ...extra, success: false, code, message, error: message });
  });
}
