import { Typography } from '@mui/material';
import { useSetAtom } from 'jotai';
import type { ReactElement } from 'react';
import { CheckboxGroupInput, RadioButtonGroupInput, SelectInput } from 'react-admin';
import { t } from '@contract/i18n';
import { LANGUAGE_NAMES } from '@contract/languages';
import { MAIL_TOPIC_LABELS, MAIL_TOPICS } from '@contract/mail-topics';
import { changeProfile, reloadSessionEverywhere } from '../../../authProvider/session';
import { dataProvider } from '../../../dataProvider';
import { switchLanguage } from '../../../dataProvider/messages';
import { useSession } from '../../../state/session';
import { imageCacheAtom } from '../../../state/shell';
import { ActionButton } from '../../../ui/ActionButton';
import { FileButton } from '../../../ui/FileButton';
import { choicesOf } from '../../../ui/format';
import { InputRow, REQUIRED, Text } from '../../../ui/forms/inputs';
import { SettingsForm } from '../../../ui/forms/SettingsForm';
import { Initials } from '../../../ui/Identity';
import { Section } from '../../../ui/Section';
import { PICTURE_TYPES, SettingRow, TimeZoneInput } from '../../../ui/settings';

export function Profile(): ReactElement {
  const { name, pictureUrl, timeZone, theme, language: chosen } = useSession().profile;
  const setImageCache = useSetAtom(imageCacheAtom);
  const showNewPicture = (): Promise<void> => reloadSessionEverywhere().then(() => setImageCache((count) => count + 1));
  return (
    <>
      <SettingsForm
        title={t('Profile')}
        initial={{ name, timeZone, theme, language: chosen }}
        save={(changes) => changeProfile(changes).then(() => changes.language === null && switchLanguage(null))}
      >
        <InputRow>
          <Text source="name" label={t('Name')} validate={REQUIRED} />
          <TimeZoneInput helperText={t('Leave it empty to follow your device.')} />
          <SelectInput
            source="language"
            label={t('Language')}
            choices={choicesOf(LANGUAGE_NAMES)}
            emptyText={t('Like my browser')}
            helperText={t('Of your screens and your mail.')}
          />
        </InputRow>
        <RadioButtonGroupInput
          source="theme"
          label={t('Theme')}
          choices={choicesOf({ system: t('Like my device'), light: t('Light'), dark: t('Dark') })}
        />
      </SettingsForm>
      <Section title={t('Picture')} flush>
        <SettingRow
          title={t('Your picture')}
          text={t('PNG, JPEG, WebP or GIF. It is cropped to a square.')}
          lead={<Initials name={name} pictureUrl={pictureUrl} isPerson />}
        >
          {pictureUrl && (
            <ActionButton
              label={t('Remove')}
              action={() => dataProvider.call('DELETE /users/me/picture').then(showNewPicture)}
            />
          )}
          <FileButton
            label={t('Upload a picture')}
            accept={PICTURE_TYPES}
            send={(file) => dataProvider.call('POST /users/me/picture', { file }).then(showNewPicture)}
          />
        </SettingRow>
      </Section>
    </>
  );
}

export function MailPreferences(): ReactElement {
  const { mutedMail } = useSession().profile;
  const otherThan = (topics: string[]): string[] => MAIL_TOPICS.filter((topic) => !topics.includes(topic));
  return (
    <SettingsForm
      title={t('Mail')}
      initial={{ wanted: otherThan(mutedMail) }}
      save={({ wanted }) => changeProfile({ mutedMail: wanted && otherThan(wanted) })}
    >
      <Typography color="textSecondary">
        {t('Invitations, resets and notices of changes to your sign-in are always sent.')}{' '}
        {t('So are holds, authorizations, bookings, critical findings, chat answers and failing integrations.')}
      </Typography>
      <CheckboxGroupInput
        source="wanted"
        label={t('Mail me about')}
        choices={choicesOf(MAIL_TOPIC_LABELS)}
        row={false}
      />
    </SettingsForm>
  );
}
