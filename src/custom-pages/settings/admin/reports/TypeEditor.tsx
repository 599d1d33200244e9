import { Box, Typography } from '@mui/material';
import { useRef, type ReactElement } from 'react';
import { CheckboxGroupInput, SelectInput } from 'react-admin';
import { FIXED_FIELDS } from '@contract/finding-fields';
import { t } from '@contract/i18n';
import { isAppendix, type ReportType, type ReportTypeChanges, type TypeSection } from '@contract/schemas/report-types';
import { SEVERITIES, SEVERITY_LABELS } from '@contract/severity';
import { dataProvider } from '../../../../dataProvider';
import { useAll } from '../../../../dataProvider/hooks';
import { useFindingFields } from '../../../../shared/finding-fields';
import { InputRow, REQUIRED, Text } from '../../../../ui/forms/inputs';
import { SettingsForm } from '../../../../ui/forms/SettingsForm';
import { changedLook } from './changed-look';
import { SectionsInput } from './SectionsInput';
import { WithSample } from './WithSample';

const inWords = (sections: TypeSection[] = []): string =>
  JSON.stringify(
    sections.map((each) => [
      each.key,
      each.title.trim(),
      each.text,
      each.shown,
      isAppendix(each),
      each.hint?.trim() ?? '',
    ]),
  );

function FieldsInput(): ReactElement {
  const fields = (useFindingFields() ?? []).filter(({ key, retired }) => !retired && !FIXED_FIELDS.includes(key));
  const others = (keys: string[] = []): string[] => fields.flatMap(({ key }) => (keys.includes(key) ? [] : key));
  return (
    <CheckboxGroupInput
      source="look.hiddenFields"
      label={false}
      choices={fields.map(({ key, label }) => ({ id: key, name: label }))}
      format={others}
      parse={others}
      helperText={t(
        'A field that is not ticked is left out of this type’s reports, and its writers are not asked for it.',
      )}
    />
  );
}

export function TypeEditor({ type }: { type: ReportType }): ReactElement {
  const { id, name, designId, version } = type;
  const { sections, hiddenFields, severities, ...look } = type.look;
  const designs = useAll('reportdesigns').data?.filter(({ vendorId }) => !vendorId) ?? [type.design];
  const hasWarned = useRef(false);
  const save = (changes: ReportTypeChanges, before: ReportTypeChanges): Promise<unknown> => {
    // A list is saved whole, so it must not have changed since this form last showed it.
    const isOutdated = changes.look?.sections && inWords(before.look?.sections) !== inWords(sections);
    if (isOutdated && !hasWarned.current) {
      hasWarned.current = true;
      return Promise.reject(
        new Error(
          t(
            'Someone else changed the sections while you had them open. Save again to replace their change with yours.',
          ),
        ),
      );
    }
    hasWarned.current = false;
    return dataProvider.call('POST /reporttypes/:id', { id, body: changedLook(changes, before) });
  };
  return (
    <WithSample name={name} query={{ typeId: id }} version={version}>
      <SettingsForm<ReportTypeChanges>
        title={t('Report type')}
        draft={id}
        initial={{ name, designId, look }}
        save={save}
      >
        <InputRow>
          <Text source="name" label={t('Name')} validate={REQUIRED} />
          <SelectInput
            source="designId"
            label={t('Design')}
            choices={designs}
            optionText="name"
            validate={REQUIRED}
            sx={{ mt: 0 }}
          />
        </InputRow>
        <InputRow>
          <Text source="look.documentType" label={t('Name on the cover')} validate={REQUIRED} />
          <Text source="look.classification" label={t('Classification')} />
        </InputRow>
        <InputRow>
          <Text
            source="look.referencePattern"
            label={t('A new finding’s reference')}
            validate={REQUIRED}
            helperText={t("With '{{'number'}}', and perhaps '{{'year'}}'.")}
          />
          <Text
            source="look.fileNamePattern"
            label={t('File name')}
            validate={REQUIRED}
            helperText={t("With placeholders such as '{{'date'}}' or '{{'version'}}'.")}
          />
        </InputRow>
      </SettingsForm>
      <SettingsForm<ReportTypeChanges>
        title={t('Sections')}
        draft={`${id}:sections`}
        initial={{ look: { sections } }}
        save={save}
      >
        <SectionsInput />
      </SettingsForm>
      <SettingsForm<ReportTypeChanges>
        title={t('Finding fields')}
        draft={`${id}:fields`}
        initial={{ look: { hiddenFields } }}
        save={save}
      >
        <FieldsInput />
      </SettingsForm>
      <SettingsForm<ReportTypeChanges>
        title={t('Notebook')}
        draft={`${id}:notebook`}
        initial={{ look: { notebook: look.notebook } }}
        save={save}
      >
        <Text
          source="look.notebook"
          label={t('Outline')}
          multiline
          helperText={t('The notes that a tester can start from: a title on each line, indented under its parent.')}
        />
      </SettingsForm>
      <SettingsForm<ReportTypeChanges>
        title={t('Severities')}
        draft={`${id}:severities`}
        initial={{ look: { severities } }}
        save={save}
      >
        <Typography color="textSecondary" sx={{ pb: 1 }}>
          {t('The documents use these names. The portal’s pages keep the usual ones.')}
        </Typography>
        {SEVERITIES.map((severity) => (
          <Box
            key={severity}
            sx={{
              display: 'grid',
              columnGap: 2,
              rowGap: 1,
              pb: 1,
              alignItems: 'start',
              gridTemplateColumns: { sm: '140px minmax(0, 1fr)' },
            }}
          >
            <Text
              source={`look.severities.${severity}.name`}
              label={SEVERITY_LABELS[severity]}
              validate={REQUIRED}
              helperText={false}
            />
            <Text
              source={`look.severities.${severity}.meaning`}
              label={t('What {severity} means', { severity: SEVERITY_LABELS[severity] })}
              multiline
              helperText={false}
            />
          </Box>
        ))}
      </SettingsForm>
    </WithSample>
  );
}
