import { Alert, Box, Typography } from '@mui/material';
import { useAtomValue, useSetAtom } from 'jotai';
import type { ReactElement } from 'react';
import { useFormContext, useWatch } from 'react-hook-form';
import { contrastOnWhite, isHexColor, TEXT_CONTRAST } from '@contract/color';
import { DEFAULT_BRAND_COLOR } from '@contract/constants';
import { t } from '@contract/i18n';
import type { Branding } from '@contract/schemas/company';
import { loadBranding } from '../../../authProvider/branding';
import { dataProvider } from '../../../dataProvider';
import { useSession } from '../../../state/session';
import { brandingAtom, imageCacheAtom } from '../../../state/shell';
import { ActionButton } from '../../../ui/ActionButton';
import { Brand } from '../../../ui/Brand';
import { FileButton } from '../../../ui/FileButton';
import { InputRow, Text } from '../../../ui/forms/inputs';
import { SettingsForm } from '../../../ui/forms/SettingsForm';
import { Section } from '../../../ui/Section';
import { PICTURE_TYPES, SettingRow, WithReply } from '../../../ui/settings';
import { themeOptions } from '../../../ui/theme';

function useTypedColor(): string {
  const typed = useWatch<Branding, 'primaryColor'>({ name: 'primaryColor' });
  return isHexColor(typed) ? typed : DEFAULT_BRAND_COLOR;
}

function ColorInput(): ReactElement {
  const { setValue } = useFormContext();
  return (
    <Box sx={{ display: 'flex', gap: 1 }}>
      <Box
        component="input"
        type="color"
        aria-label={t('Pick a color')}
        value={useTypedColor()}
        onChange={({ target }) => setValue('primaryColor', target.value.toUpperCase(), { shouldDirty: true })}
        sx={{ width: 44, height: 37, flex: 'none', p: 0, border: 0, bgcolor: 'transparent', cursor: 'pointer' }}
      />
      <Text source="primaryColor" label={t('Color')} />
    </Box>
  );
}

function Preview({ mode }: { mode: 'light' | 'dark' }): ReactElement {
  const name = useWatch<Branding, 'displayName'>({ name: 'displayName' });
  const logoUrl = useAtomValue(brandingAtom)?.logoUrl;
  const { primary, background, text } = themeOptions(mode, useTypedColor()).palette ?? {};
  const { main, contrastText } = primary as { main: string; contrastText: string };
  return (
    <Box
      role="img"
      aria-label={mode === 'dark' ? t('Preview of the dark theme') : t('Preview of the light theme')}
      sx={{
        p: 2,
        border: 1,
        borderColor: 'divider',
        borderRadius: 1,
        bgcolor: background?.paper,
        color: text?.primary,
      }}
    >
      <Box
        sx={{
          display: 'flex',
          alignItems: 'center',
          flexWrap: 'wrap',
          gap: 1.25,
          mb: 2,
          fontWeight: 650,
          minHeight: 32,
        }}
      >
        {logoUrl && <Brand markOnly />}
        {name}
      </Box>
      <Box sx={{ display: 'flex', alignItems: 'center', gap: 2, typography: 'button', color: main }}>
        <Box sx={{ px: 2, py: 1, borderRadius: 1, bgcolor: main, color: contrastText }}>{t('Accept quote')}</Box>
        {t('Read the report')}
      </Box>
    </Box>
  );
}

function ContrastCheck(): ReactElement {
  const contrast = contrastOnWhite(useTypedColor());
  const ratio = t('Its contrast on white is {contrast} to 1', {
    contrast: (Math.floor(contrast * 10) / 10).toFixed(1),
  });
  return contrast >= TEXT_CONTRAST ? (
    <Alert role="status" severity="success">
      {t('{ratio}, which meets WCAG AA.', { ratio })}
    </Alert>
  ) : (
    <Alert role="status" severity="warning">
      {t('{ratio}, below the {contrast} that text needs. Pages, mail and reports will use a darker shade.', {
        ratio,
        contrast: TEXT_CONTRAST,
      })}
    </Alert>
  );
}

export function BrandingSettings(): ReactElement {
  const logoUrl = useAtomValue(brandingAtom)?.logoUrl;
  const setImageCache = useSetAtom(imageCacheAtom);
  const showNewLogo = (): Promise<void> => loadBranding().then(() => setImageCache((count) => count + 1));
  const isStaff = useSession().user.accountType === 'staff';
  const audience =
    useSession().user.accountType === 'staff'
      ? t('Everyone whose partner has no branding')
      : t('Your colleagues and customers');
  return (
    <>
      <WithReply read="GET /branding">
        {({ branding }) => (
          <SettingsForm
            title={t('Name and color')}
            initial={branding}
            save={(changes) => dataProvider.call('POST /branding', { body: changes }).then(loadBranding)}
          >
            <Typography color="textSecondary" sx={{ pb: 1.5 }}>
              {t('{audience} will see these on pages, in mail and on reports.', { audience })}
              {!isStaff && ` ${t('Each is the testing firm’s until you put in your own.')}`}
            </Typography>
            <InputRow>
              <Text source="displayName" label={t('Display name')} />
              <ColorInput />
            </InputRow>
            <InputRow>
              <Text source="supportEmail" label={t('Support email')} type="email" />
              <Text source="reportFooter" label={t('Report footer')} />
            </InputRow>
            <InputRow>
              <Preview mode="light" />
              <Preview mode="dark" />
            </InputRow>
            <Box sx={{ py: 1 }}>
              <ContrastCheck />
            </Box>
          </SettingsForm>
        )}
      </WithReply>
      <Section title={t('Logo')} flush>
        <SettingRow
          title={t('Your logo')}
          text={t('PNG, JPEG, WebP or GIF. Square or wide, it should suit both light and dark.')}
          lead={<Brand markOnly />}
        >
          {logoUrl && (
            <ActionButton
              label={t('Remove')}
              action={() => dataProvider.call('DELETE /branding/logo').then(showNewLogo)}
            />
          )}
          <FileButton
            label={t('Upload a logo')}
            accept={PICTURE_TYPES}
            send={(file) => dataProvider.call('POST /branding/logo', { file }).then(showNewLogo)}
          />
        </SettingRow>
      </Section>
    </>
  );
}
