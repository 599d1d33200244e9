import { t } from '@contract/i18n';
import { SOURCE_LANGUAGE, type Language } from '@contract/languages';
import { TEAM } from '@contract/roles';
import { Box, Chip, Link, MenuItem, Stack, TextField, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { BooleanInput } from 'react-admin';
import type { Assessment } from '@contract/schemas/assessments';
import { REPORT_TEXT_FIELDS } from '@contract/schemas/desk';
import type { Section } from '@contract/schemas/report-types';
import { dataProvider } from '../../../dataProvider';
import { useAll } from '../../../dataProvider/hooks';
import { saveEverything } from '../../../editor/shared/sending';
import { useOutline } from '../../../resources/assessments/outline';
import { useDesk, useGoTo, type Place } from '../../../shared/desk-places';
import { useActsAs } from '../../../state/session';
import { useAction } from '../../../ui/ActionButton';
import { FormDialog, SMALL } from '../../../ui/forms/FormDialog';
import { LanguageSelect } from '../../../ui/forms/LanguageSelect';
import { REQUIRED, Text } from '../../../ui/forms/inputs';
import { SortableList } from '../../../ui/lists/SortableList';
import { QUIET } from '../../../ui/Rows';
import { WhoIsIn } from '../Presence';

const HEADING_INPUTS = (
  <>
    <Text source="title" label={t('Heading')} validate={REQUIRED} autoFocus />
    <BooleanInput source="appendix" label={t('It is an appendix')} helperText={false} />
  </>
);

function EditSection({
  id,
  section: { id: sectionId, key, title, appendix, isOwn },
}: {
  id: string;
  section: Section;
}): ReactElement {
  return (
    <FormDialog
      label={t('Edit')}
      button={{ ...QUIET, 'aria-label': t('Edit {title}', { title }), sx: { minWidth: 0, px: 0.5 } }}
      title={t('Edit “{title}”', { title })}
      submitLabel={t('Save')}
      initial={{ title, appendix, shown: true }}
      submit={dataProvider.submitTo('POST /assessments/:id/sections/:sectionId', { id, sectionId })}
    >
      {HEADING_INPUTS}
      {key !== 'findings' && (
        <BooleanInput
          source="shown"
          label={t('It is in the report')}
          helperText={t('Left out, it keeps its text and can be put back.')}
        />
      )}
      {isOwn && (
        <div>
          <FormDialog
            label={t('Delete the section')}
            button={{ ...QUIET, color: 'error' }}
            text={t('“{title}” and its text are deleted.', { title })}
            isDestructive
            submit={() =>
              saveEverything().then(() =>
                dataProvider.call('DELETE /assessments/:id/sections/:sectionId', { id, sectionId }),
              )
            }
            done={t('Section deleted.')}
          />
        </div>
      )}
    </FormDialog>
  );
}

function TypeChoice({ assessment: { id, reportTypeId } }: { assessment: Assessment }): ReactElement | undefined {
  const types = useAll('reporttypes').data;
  const { run } = useAction();
  const choose = (chosen: string): void =>
    run(
      () =>
        saveEverything().then(() => dataProvider.call('POST /assessments/:id', { id, body: { reportTypeId: chosen } })),
      t('Report type changed. What was written stays.'),
    );
  return (
    types && (
      <TextField select label={t('Report type')} value={reportTypeId} onChange={({ target }) => choose(target.value)}>
        {types.map((type) => (
          <MenuItem key={type.id} value={type.id}>
            {type.name}
          </MenuItem>
        ))}
      </TextField>
    )
  );
}

function LanguageChoice({ assessment }: { assessment: Assessment }): ReactElement {
  const { run } = useAction();
  const choose = (chosen: Language): void =>
    run(
      () =>
        saveEverything().then(() =>
          dataProvider.call('POST /assessments/:id', { id: assessment.id, body: { language: chosen } }),
        ),
      t('Language changed. What was written stays.'),
    );
  return <LanguageSelect value={assessment.language ?? SOURCE_LANGUAGE} onChange={choose} sx={{ mt: 1.5 }} />;
}

export function SectionOutline({ assessment }: { assessment: Assessment }): ReactElement {
  const { id, can } = assessment;
  const { sections } = useDesk();
  const goTo = useGoTo(id);
  const { run } = useAction();
  const isTeam = useActsAs()(...TEAM);
  const firstFinding = useOutline(id)?.find(({ included }) => included);
  const [shown, leftOut] = [sections.filter((each) => each.shown), sections.filter((each) => !each.shown)];
  function placeOf({ key }: Section): Place {
    if (key === 'findings' && firstFinding) return { findingId: firstFinding.id, field: 'title' };
    return { findingId: null, field: REPORT_TEXT_FIELDS.find((field) => field === key) ?? `section.${key}` };
  }
  const link = (section: Section): ReactElement => (
    <Link
      key={section.id}
      component="button"
      color="inherit"
      onClick={() => goTo(placeOf(section))}
      sx={{ textAlign: 'left', typography: 'body2', flex: '1 1 0', overflowWrap: 'anywhere' }}
    >
      {section.appendix && (
        <Box component="span" sx={{ color: 'text.secondary' }}>
          {t('Appendix:')}{' '}
        </Box>
      )}
      {section.title}
      <WhoIsIn sectionKey={section.key} />
    </Link>
  );
  if (!can.includes('edit')) return <Stack spacing={1}>{shown.map(link)}</Stack>;
  const putBack = (sectionId: string): void =>
    run(() => dataProvider.call('POST /assessments/:id/sections/:sectionId', { id, sectionId, body: { shown: true } }));
  return (
    <Stack spacing={1} sx={{ '&& ol > li': { minHeight: 32, py: 0 } }}>
      {isTeam && (
        <>
          <TypeChoice assessment={assessment} />
          <LanguageChoice assessment={assessment} />
        </>
      )}
      <SortableList
        items={shown}
        nameOf={({ title }) => title}
        save={(items) => dataProvider.call('POST /assessments/:id/sections/order', { id, body: { items } })}
      >
        {(section) => (
          <>
            {link(section)}
            <EditSection {...{ id, section }} />
          </>
        )}
      </SortableList>
      <FormDialog
        label={t('Add a section')}
        button={SMALL}
        submitLabel={t('Add')}
        initial={{ appendix: false }}
        submit={dataProvider.submitTo('POST /assessments/:id/sections', { id })}
        done={t('Section added.')}
      >
        {HEADING_INPUTS}
      </FormDialog>
      {leftOut.length > 0 && (
        <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 0.5 }}>
          <Typography variant="caption" color="textSecondary">
            {t('Left out:')}
          </Typography>
          {leftOut.map((section) => (
            <Chip
              key={section.id}
              size="small"
              label={`+ ${section.title}`}
              aria-label={t('Put back {title}', { title: section.title })}
              onClick={() => putBack(section.id)}
            />
          ))}
        </Box>
      )}
    </Stack>
  );
}
