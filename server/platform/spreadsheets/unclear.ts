import { t } from '@contract/i18n';
import { ApiError } from '../errors';

/** A value that could mean several things. The person is asked once, and the answer stands for every cell that holds it. */
export class UnclearValue extends ApiError {
  constructor(
    readonly field: string,
    readonly value: string,
    readonly choices: readonly string[],
  ) {
    const problem = value ? t('Say what “{value}” means.', { value }) : t('Say what an empty cell means.');
    super(400, 'invalid', `${field}: ${problem}`, { fields: { [field]: problem } });
  }
}
