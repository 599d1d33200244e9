import { t } from '@contract/i18n';
import { isAppendix, isBuiltInSection, type TypeSection } from '@contract/schemas/report-types';
import DownIcon from '@mui/icons-material/ArrowDownward';
import UpIcon from '@mui/icons-material/ArrowUpward';
import EditIcon from '@mui/icons-material/EditOutlined';
import { Box, Button, Checkbox, FormControlLabel, IconButton, Stack, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { useFormContext, useWatch } from 'react-hook-form';
import { MarkdownInput } from '../../../../editor/MarkdownInput';
import { REQUIRED, Text } from '../../../../ui/forms/inputs';

export function SectionsInput(): ReactElement {
  const { setValue } = useFormContext();
  const sections = useWatch({ name: 'look.sections' }) as TypeSection[];
  const [open, setOpen] = useState<string>();
  const change = (changed: TypeSection[]): void => setValue('look.sections', changed, { shouldDirty: true });
  function move(section: TypeSection, from: number, to: number): void {
    setOpen(undefined);
    change(sections.toSpliced(from, 1).toSpliced(to, 0, section));
  }
  function add(): void {
    const key = `s${Date.now().toString(36)}`;
    const place = sections.findIndex((each) => each.key === 'findings');
    change(sections.toSpliced(place, 0, { key, title: t('New section'), text: '', hint: '', shown: true }));
    setOpen(key);
  }

  return (
    <Box sx={{ pb: 1 }}>
      <Typography color="textSecondary" sx={{ pb: 1 }}>
        {t(
          'A section’s standard text comes before what the portal adds, and writers can change it for one report. One with nothing in it is left out.',
        )}
      </Typography>
      {sections.map((section, index) => {
        const { key, title, shown } = section;
        return (
          <Box key={key} sx={{ borderBottom: 1, borderColor: 'divider' }}>
            <Box sx={{ display: 'flex', alignItems: 'center' }}>
              <FormControlLabel
                sx={{ flex: 1, mr: 0, overflowWrap: 'anywhere' }}
                label={isAppendix(section) ? t('Appendix: {title}', { title }) : title}
                control={
                  <Checkbox
                    checked={shown}
                    disabled={key === 'findings'}
                    onChange={(_event, checked) => change(sections.with(index, { ...section, shown: checked }))}
                  />
                }
              />
              <IconButton
                size="small"
                aria-label={t('Edit {title}', { title })}
                aria-expanded={open === key}
                onClick={() => setOpen(open === key ? undefined : key)}
              >
                <EditIcon fontSize="small" />
              </IconButton>
              <IconButton
                size="small"
                aria-label={t('Move {title} up', { title })}
                disabled={index === 0}
                onClick={() => move(section, index, index - 1)}
              >
                <UpIcon fontSize="small" />
              </IconButton>
              <IconButton
                size="small"
                aria-label={t('Move {title} down', { title })}
                disabled={index === sections.length - 1}
                onClick={() => move(section, index, index + 1)}
              >
                <DownIcon fontSize="small" />
              </IconButton>
            </Box>
            {open === key && (
              <Stack spacing={1} sx={{ py: 1.5 }}>
                <Text source={`look.sections.${index}.title`} label={t('Heading')} validate={REQUIRED} />
                <MarkdownInput source={`look.sections.${index}.text`} label={t('Standard text')} kind="section" />
                {!isBuiltInSection(key) && (
                  <Text
                    source={`look.sections.${index}.hint`}
                    label={t('Hint for writers')}
                    helperText={t('With a hint, each report’s writers are asked to write this section.')}
                  />
                )}
                <Box sx={{ display: 'flex', justifyContent: 'space-between' }}>
                  <FormControlLabel
                    label={t('It is an appendix')}
                    control={
                      <Checkbox
                        checked={isAppendix(section)}
                        onChange={(_event, appendix) => change(sections.with(index, { ...section, appendix }))}
                      />
                    }
                  />
                  {!isBuiltInSection(key) && (
                    <Button color="error" onClick={() => change(sections.toSpliced(index, 1))}>
                      {t('Delete the section')}
                    </Button>
                  )}
                </Box>
              </Stack>
            )}
          </Box>
        );
      })}
      <Button onClick={add} sx={{ mt: 1 }}>
        {t('Add a section')}
      </Button>
    </Box>
  );
}
