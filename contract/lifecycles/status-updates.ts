import { t } from '../i18n';
import { defineLifecycle } from '../lifecycle';
import { TEAM } from '../roles';

export const STATUS_UPDATE_STATES = ['open', 'ended'] as const;

export const statusUpdateLifecycle = defineLifecycle('status update', STATUS_UPDATE_STATES, () => ({
  edit: { from: ['open'], who: TEAM, done: t('changed::move') },
  delete: { from: ['open'], who: TEAM, done: t('deleted::move') },
  end: { from: ['open'], to: 'ended', who: TEAM, done: t('ended again::move') },
}));
