import { t } from '@contract/i18n';

export const changedMeanwhile = (): Error =>
  new Error(t('Someone changed this text meanwhile, so the suggestion no longer fits. Close this and ask again.'));
